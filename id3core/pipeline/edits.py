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
                    f"{path} is your own, but with `audit_format: {audit_format}` it would not be "
                    "used. Change the format, or move the file away."
                )
            edits[stem] = found
    if "table" in edits:
        _require_companions(folder, folder / editable_name("table", audit_format))
    return edits


def _require_companions(folder: Path, table: Path) -> None:
    """Only `prepare` makes these, and it cannot run without replacing the table."""
    if not provenance_file(folder, "prepare").is_file():
        raise InputError(
            f"{provenance_file(folder, 'prepare')} is missing, so it is not known whether the "
            f"table, bins and splits in {folder} were edited. Move those three files away to have "
            "them made again."
        )
    for path in (folder / "table.json", folder / "profile.json"):
        if not path.is_file():
            raise InputError(
                f"{path} is missing, and cannot be made again without replacing the edited "
                f"{table.name}. Move that away, run again, and then put it back."
            )


def _as_written(path: Path, rule: str) -> dict[Path, str | None]:
    """What the rule last wrote under this name, in either format. None if it has never run."""
    folder, forms = path.parent, [path.with_suffix(suffix) for suffix in (".csv", ".parquet")]
    if (record := provenance_file(folder, rule)).is_file():
        wrote = read_json(record, Provenance).wrote
        return {form: wrote[form.name] for form in forms if form.name in wrote}
    is_unprepared_table = path.stem == "table" and not (folder / "table.json").exists()
    if is_unprepared_table or _has_results_without_provenance(folder):
        return {}
    return dict.fromkeys(forms)


def _has_results_without_provenance(folder: Path) -> bool:
    """Version 0.1.0 recorded none. It had work/, and a settings.json without claims."""
    settings = folder / "settings.json"
    has_old_settings = settings.is_file() and b'"claims":' not in settings.read_bytes()
    return has_old_settings or (folder / "work" / "table.npz").exists()
