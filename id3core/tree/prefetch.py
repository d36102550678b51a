"""Ask the processor for a row before it is needed. This changes no result.

A node's rows lie scattered over the table, so once the table outgrows the cache, growing is mostly
waiting for memory.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, overload

# How many rows ahead to ask.
AHEAD = 16
FAR_AHEAD = 4 * AHEAD  # where a row takes less time than in counting
_OPTIONS: Any = {"_nrt": False, "forceinline": True}


def prefetch(table: np.ndarray, row: int, byte: int) -> None:
    """A hint about one byte of an array's row or record. As plain Python it does nothing."""


@intrinsic
def _prefetch_address(_: Any, address: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        pointer, flag = ir.IntType(8).as_pointer(), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [pointer, flag, flag, flag])
        function = builder.module.declare_intrinsic("llvm.prefetch", [pointer], kind)
        for_reading, keep_close, is_data = flag(0), flag(3), flag(1)
        target = builder.inttoptr(arguments[0], pointer)
        builder.call(function, [target, for_reading, keep_close, is_data])

    return types.void(types.intp), generate


@overload(prefetch, jit_options=_OPTIONS)
def _compile_prefetch(table: Any, row: Any, byte: Any) -> Any:
    def implementation(table: Any, row: Any, byte: Any) -> None:
        address = np.intp(table.ctypes.data) + row * table.strides[0] + byte
        _prefetch_address(address)  # type: ignore[call-arg]

    return implementation
