"""Turn a file's bytes into UTF-8."""

import codecs
import logging
import re

from bs4.dammit import UnicodeDammit

from id3core.errors import InputError
from id3core.ingest.formats.cells import Request
from id3core.wording import quoted

log = logging.getLogger(__name__)

_ASCII = bytes(range(128)).decode()
_ADVICE = "set `encoding`, such as cp1250, cp1251, shift_jis or gbk"


def as_utf8(content: bytes, file: str, request: Request) -> tuple[bytes, str]:
    """The text, and the name of the encoding that it had."""
    if not content:
        raise InputError(f"{file}: the file is empty.")
    encoding = request.settings.encoding
    remembered = request.training and request.training.encoding
    if remembered and not encoding and not _is_unmistakably_unicode(content):
        encoding = remembered
    utf8, encoding = _decoded(content, file, encoding) if encoding else _guessed(content, file)
    _refuse_binary(utf8, file)
    return utf8, encoding


def _unicode_or_cp1252(content: bytes) -> UnicodeDammit:
    return UnicodeDammit(content, user_encodings=["utf-8", "cp1252"])


def _is_unmistakably_unicode(content: bytes) -> bool:
    """ASCII bytes could be any encoding's, such as those of UTF-16 with no byte-order mark."""
    found = _unicode_or_cp1252(content)
    has_mark = found.detector.sniffed_encoding is not None
    is_utf8 = found.original_encoding == "utf-8" and b"\0" not in content
    return has_mark or (is_utf8 and not content.isascii())


def _decoded(content: bytes, file: str, encoding: str) -> tuple[bytes, str]:
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        line = content[: error.start].decode(encoding, "ignore").count("\n") + 1
        raise InputError(
            f"{file}, line {line}: the byte {content[error.start]:#04x} is not valid in "
            f"{encoding}. Correct it, or give the file's true `encoding`."
        ) from error
    except (LookupError, UnicodeError) as error:
        raise InputError(f'{file}: `encoding` is "{encoding}", which is not known.') from error
    return text.removeprefix("\ufeff").encode(), codecs.lookup(encoding).name


def _guessed(content: bytes, file: str) -> tuple[bytes, str]:
    found = _unicode_or_cp1252(content)
    encoding, text = found.original_encoding or "", found.unicode_markup or ""
    # Past these it asks a detector, and none is safe on a short table.
    is_trusted = encoding in ("utf-8", "cp1252", found.detector.sniffed_encoding)
    if found.markup and (found.contains_replacement_characters or not is_trusted):
        _refuse_binary(found.markup, file)
        raise InputError(
            f"{file}: the text is neither UTF-8 nor cp1252. Save it as UTF-8, or {_ADVICE}."
        )
    if encoding == "cp1252" and "\0" not in text:
        at = len(text) - len(text.lstrip(_ASCII))
        cells = re.split(r'[\t\r\n,;|"]', text[max(at - 30, 0) : at + 30])
        example = next(cell for cell in cells if not cell.isascii())
        log.warning(
            "%s is not UTF-8, so it was read as cp1252, which gives %s. If that is wrong, %s.",
            *(file, quoted(example), _ADVICE),
        )
    return found.markup if encoding == "utf-8" else text.encode(), encoding


def _refuse_binary(content: bytes, file: str) -> None:
    if (nul := content.find(b"\0")) < 0:
        return
    # In UTF-16, every second byte of a delimiter or a line's end is a NUL.
    if line_end := re.match(rb"(?s)(?:..){1,100000}?(?:(\n\0)|\0\n)", content):
        encoding = "utf-16-le" if line_end[1] else "utf-16-be"
        if b"\0\0" not in line_end[0]:
            raise InputError(f"{file}: this looks like UTF-16. Set `encoding: {encoding}`.")
    line = content.count(b"\n", 0, nul) + 1
    raise InputError(
        f"{file}, line {line}: a NUL byte, so this is not a text table. Save it as CSV, xlsx or "
        "Parquet."
    )
