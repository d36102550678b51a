"""How kernels are compiled and where the machine code is kept.

Kernels allocate nothing: their callers hand them arrays. That lets numba leave out reference
counting (`_nrt`), whose atomic updates would otherwise dominate small nodes and stall threads.
"""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba

_FLAGS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_FOLDER = Path(__file__).parent
# numba watches only a kernel's own file, and would miss a change to a function that it calls.
_SOURCES = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(_FOLDER.rglob("*.py"))))
_config: Any = numba.config
_njit: Any = numba.njit
_SOURCES.update(repr(_config.BOUNDSCHECK).encode())  # or it would load code without the checks


def kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile a function that Python calls, without the GIL, and cache it on disk."""
    compiled = _njit(nogil=True, **_FLAGS)(function)
    if _config.DISABLE_JIT:
        return compiled
    chosen = _config.CACHE_DIR
    _config.CACHE_DIR = str(Path(chosen or _FOLDER / "__pycache__", _SOURCES.hexdigest()[:16]))
    with suppress(RuntimeError):  # nowhere is writable, so each process compiles for itself
        compiled.enable_caching()
    _config.CACHE_DIR = chosen
    return compiled


def inline(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile a function that only kernels call."""
    return _njit(forceinline=True, no_cpython_wrapper=True, **_FLAGS)(function)
