import pytest

from id3core import InputError
from id3core.project.editing import with_dataset

ENTRY = {"source": "b.csv", "target": "no"}
BLOCK = "  b:\n    source: b.csv\n    target: 'no'\n"
FLOW = "b: {source: b.csv, target: 'no'}"
ODD = "  a: {source: é.csv, relabel: {+1: up}, missing: [0000-00-00]}\t# kept\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", f"datasets:\n{BLOCK}"),
        ("# mine", f"# mine\ndatasets:\n{BLOCK}"),
        ("seed: 007", f"seed: 007\ndatasets:\n{BLOCK}"),
        (f"datasets:\n{ODD}", f"datasets:\n{ODD}{BLOCK}"),
        (f"\ufeffdatasets:\n{ODD}", f"\ufeffdatasets:\n{ODD}{BLOCK}"),
        (f"datasets:\n{ODD}\n# why\nseed: 1\n", f"datasets:\n{ODD}{BLOCK}\n# why\nseed: 1\n"),
        ("datasets:\r\n  a: {}\r\n", f"datasets:\n  a: {{}}\n{BLOCK}".replace("\n", "\r\n")),
        ("datasets: {}\n", f"datasets: {{{FLOW}}}\n"),
        ("datasets:\n  # a: {}\nseed: 1\n", f"datasets:\n{BLOCK}  # a: {{}}\nseed: 1\n"),
        ("datasets: &all\n  a: {}\n", f"datasets: &all\n  a: {{}}\n{BLOCK}"),
        (
            "datasets:\n  a:\n    title: |\n      # A\n",
            f"datasets:\n  a:\n    title: |\n      # A\n{BLOCK}",
        ),
        ("{}", f"{{datasets: {{{FLOW}}}}}"),
        (f"# a,\n{'#' * 60}\nrun: [car]", f"# a,\n{'#' * 60}\nrun: [car, b]\ndatasets:\n{BLOCK}"),
        ('{"seed": 1}', f'{{"seed": 1, datasets: {{{FLOW}}}}}'),
        ("run: car\n", f"run: [car, b]\ndatasets:\n{BLOCK}"),
        ("run: [car, ]  # few\n", f"run: [car,b ]  # few\ndatasets:\n{BLOCK}"),
        ("run:\n- car\n", f"run:\n- car\n- b\ndatasets:\n{BLOCK}"),
        ("run:\n  - car\n", f"run:\n  - car\n  - b\ndatasets:\n{BLOCK}"),
    ],
)
def test_a_dataset_is_added_and_every_other_byte_stays(before, after):
    assert with_dataset(before, "b", ENTRY) == after


def test_an_addition_that_would_change_another_key_is_refused():
    with pytest.raises(InputError, match="Put this under `datasets` yourself:\nb:\n  source"):
        with_dataset("compare: &both [a]\nrun: *both\n", "b", ENTRY)
