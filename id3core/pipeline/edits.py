"""Find the files that people have edited or supplied, which no job may then replace."""

from pathlib import Path

from id3core.errors import InputError
from id3core.files import checksum, read_json
from id3core.provenance import Provenance, provenance_file

# The files that may be edited, and the rule that otherwise makes each.
MADE_BY = {"table": "prepare", "bins": "cut_bins", "splits": "split"}


def editable_name(stem: str, audit_format: str) -> str:
    return f"{stem}.{'csv' if stem == 'bins' else audit_format}"


def find_edits(folder: Path, audit_format: str) -> dict[str, str]:
    """The checksum of each edited file of a dataset, by its key in MADE_BY."""
    edits = {}
    for stem, rule in MADE_BY.items():
        in_use = folder / editable_name(stem, audit_format)
        for path, written in _as_written(in_use, rule).items():
            if not path.is_file() or (found := checksum(path)) == written:
                continue
            if path != in_use:
                raise InputError(
                    f"{path} was edited, but with `audit_format: {audit_format}` it would not be "
                    "used. Change that back, or move the file away."
                )
            edits[stem] = found
    return edits


def _as_written(path: Path, rule: str) -> dict[Path, str | None]:
    """What the rule last wrote under this name, in either format. None if it has never run."""
    folder = path.parent
    if (record := provenance_file(folder, rule)).is_file():
        wrote = read_json(record, Provenance).wrote
        forms = (path.with_suffix(suffix) for suffix in (".csv", ".parquet"))
        return {form: wrote[form.name] for form in forms if form.name in wrote}
    may_be_supplied = path.stem != "table" and not _has_results_without_provenance(folder)
    return {path: None} if may_be_supplied else {}


def _has_results_without_provenance(folder: Path) -> bool:
    """Version 0.1.0 recorded none. It had work/, and a settings.json without claims."""
    settings = folder / "settings.json"
    has_old_settings = settings.is_file() and b'"claims":' not in settings.read_bytes()
    return has_old_settings or (folder / "work" / "table.npz").exists()
