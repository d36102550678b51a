"""How kernels are compiled and where the machine code is kept.

Kernels allocate nothing: their callers hand them arrays. That lets numba leave out reference
counting (`_nrt`), whose atomic updates would otherwise dominate small nodes and stall threads.
"""

import hashlib
import platform
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

import numba
from llvmlite.binding import get_host_cpu_name
from numba.core.caching import FunctionCache
from numba.misc.appdirs import user_cache_dir

_FLAGS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_FOLDER = Path(__file__).parent
# numba watches only a kernel's own file, and would miss a change to a function that it calls.
_SOURCES = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(_FOLDER.rglob("*.py"))))
_config: Any = numba.config
_njit: Any = numba.njit
_SOURCES.update(repr(_config.BOUNDSCHECK).encode())  # or it would load code without the checks


class _Cache(FunctionCache):
    """A file that cannot be read or written costs a compilation, and nothing more."""

    def load_overload(self, *arguments: Any) -> Any:
        try:
            # numba's own method would first import its whole compiler, and SciPy's linear algebra.
            # Kernels that allocate nothing need neither in order to run.
            return self._load_overload(*arguments)
        except Exception:  # unpickling can raise nearly anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, *arguments: Any) -> None:
        with suppress(Exception):
            super().save_overload(*arguments)


@cache
def _cache_folder() -> Path | None:
    """The first that is writable. Numba's own fallback would leave out the digest and the CPU."""
    cpu = f"{platform.machine()}-{_config.CPU_NAME or get_host_cpu_name()}"
    homes = (_config.CACHE_DIR, _FOLDER / "__pycache__", user_cache_dir("numba", False))
    for home in filter(None, homes):
        folder = Path(home, f"{_SOURCES.hexdigest()[:16]}-{cpu}")
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            TemporaryFile(dir=folder).close()
            return folder
    return None


def kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile a function that Python calls, without the GIL, and cache it on disk."""
    compiled = _njit(nogil=True, **_FLAGS)(function)
    if _config.DISABLE_JIT or not (folder := _cache_folder()):
        return compiled
    chosen, _config.CACHE_DIR = _config.CACHE_DIR, str(folder)
    with suppress(RuntimeError):  # numba finds no source file, as in a zipped package
        kept = _Cache(function)
        if Path(kept.cache_path).is_relative_to(folder):  # and not one of its fallbacks
            compiled._cache = kept
    _config.CACHE_DIR = chosen
    return compiled


def inline(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile a function that only kernels call."""
    return _njit(forceinline=True, no_cpython_wrapper=True, **_FLAGS)(function)


def spliced(function: Callable[..., Any]) -> Callable[..., Any]:
    """As `inline`, for a large function with one caller.

    It is never compiled alone, which would repeat the work on all that it calls.
    """
    return _njit(inline="always", **_FLAGS)(function)
