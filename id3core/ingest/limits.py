"""The largest inputs that are accepted. Each is well above real use."""

from id3core.errors import InputError

MAX_BYTES = 8 * 2**30
MAX_UNPACKED_BYTES = 8 * 2**30
# A small file that unpacks without end is refused before it fills the memory.
MAX_RATIO, ANY_RATIO_BYTES = 200, 2**29
MAX_COLUMNS = 20_000
MAX_CLASSES = 1_000


def check_bytes(size: int, name: str) -> None:
    if size > MAX_BYTES:
        raise InputError(
            f"{name}: larger than the limit of {MAX_BYTES:,} bytes. Use a sample of its rows."
        )


def check_unpacked_bytes(size: int, name: str, packed: int = MAX_BYTES) -> None:
    limit = min(max(ANY_RATIO_BYTES, MAX_RATIO * packed), MAX_UNPACKED_BYTES)
    if size > limit:
        raise InputError(
            f"{name}: unpacks to more than the limit of {limit:,} bytes for a file of its size. "
            "Unpack it yourself, or use a sample of its rows."
        )


def check_columns(count: int, name: str) -> None:
    if count > MAX_COLUMNS:
        raise InputError(
            f"{name}: {count:,} columns, and the limit is {MAX_COLUMNS:,}. "
            "Save it with fewer columns, one row a case."
        )
