"""`id3core audit` confirms a true run, and names the file that was falsified."""

import json
import re
import shutil

import pandas as pd
import pytest

from id3core.audit import run as audit_run
from id3core.cli import main
from id3core.files import checksum
from tests.runs import ROOT, configure, contents, snakemake

PLANTS = "datasets/plants"


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    """A small run that has every kind of file."""
    folder = tmp_path_factory.mktemp("audited")
    table = pd.read_csv(ROOT / "resources/segmentation.csv").iloc[:, :4]
    table.columns = ["kind", "x", "y", "z"]
    table.assign(site=table.index // 2).to_csv(folder / "plants.csv", index=False)
    table[::3].to_csv(folder / "later.csv", index=False)
    plants = {
        "source": "plants.csv",
        "test_source": "later.csv",
        "target": "kind",
        "group": "site",
        "missing": {"x": [-1]},
        "relabel": {"SKY": "air"},
        "claims": [{"says": "Half.", "test": "about", "learners": ["plain"], "accuracy": 0.5}],
    }
    learners = {"plain": {}, "tuned": {"preset": "cart", "class_weight": {"air": 2}}}
    config = {"datasets": {"plants": plants}, "learners": learners}
    snakemake(folder, *configure(folder, config | {"protocol": {"repeats": 2, "steps": 2}}))
    return folder / "results"


@pytest.fixture
def results(finished, tmp_path):
    return shutil.copytree(finished, tmp_path / "elsewhere")


def audit(results, capfd, *arguments):
    code = main(["audit", "--results-dir", str(results), *arguments])
    shown = capfd.readouterr().out
    return code, next(iter(re.findall("NOT CONFIRMED: .*", shown)), shown)


def falsify(path, old, new):
    content, count = re.subn(old.encode(), new.encode(), path.read_bytes(), count=1)
    assert count == 1 and content != path.read_bytes()
    path.write_bytes(content)


def cover_up(results, path, old_checksum):
    for record in results.rglob("provenance/*.json"):
        record.write_text(record.read_text().replace(old_checksum, checksum(path)))


RECOMPUTED = {
    f"{PLANTS}/table.csv": ("BRICKFACE", "PATH"),
    f"{PLANTS}/table.json": ('"group": "site"', '"group": "x"'),
    f"{PLANTS}/test.csv": ("BRICKFACE", "PATH"),
    f"{PLANTS}/test.json": ('"apart"', '"together"'),
    f"{PLANTS}/profile.json": ('"rows": 210', '"rows": 2100'),
    f"{PLANTS}/bins.csv": (r"(?m),\d+$", ",7"),
    f"{PLANTS}/discretised.csv": ("BRICKFACE", "PATH"),
    f"{PLANTS}/splits.csv": (r"(?m)^(2,\d+),2,", r"\1,1,"),
    f"{PLANTS}/scores.csv": (r"(?m)^(tuned,2,4,10(,[^,]+){4}),\d+,", r"\1,77,"),
    f"{PLANTS}/predictions.csv": (r"(?m)^(tuned,2,.*),GRASS,(?=\d)", r"\1,air,"),
    f"{PLANTS}/findings.json": (r'"accuracy": 0\.\d', '"accuracy": 0.99'),
    f"{PLANTS}/classes.csv": (r",0\.\d", ",0.99"),
    f"{PLANTS}/confusion.csv": (r"(?m),(\d+)$", r",1\1"),
    f"{PLANTS}/trace.txt": (r": 0\.\d", ": 0.99"),
    f"{PLANTS}/models/tuned/model.json": (r'("threshold": \[)\d', r"\g<1>99"),
    f"{PLANTS}/models/tuned/rules.txt": (r"\d+% right", "101% right"),
    f"{PLANTS}/models/tuned/test_scores.json": (r'"accuracy": 0\.\d', '"accuracy": 0.99'),
    "ranks.csv": (",2,", ",1,"),
    "pairs.csv": (r"\n", "\ntuned,plain,9,0,0,0,0,better\n"),
    "findings.json": ('"unclear"', '"better"'),
    "summary.csv": (r",0\.\d", ",0.99"),
    "comparison.csv": ("unclear", "better"),
    "metrics.csv": (r",0\.\d", ",0.99"),
    "claims.csv": (r"(?m),[a-z ]+\n\Z", ",reproduced\n"),
}
BY_CHECKSUM = {
    f"{PLANTS}/raw/plants.csv": ("BRICKFACE", "PATH"),
    f"{PLANTS}/raw/later.csv": ("BRICKFACE", "PATH"),
    f"{PLANTS}/source.json": ('"route": "path"', '"route": "download"'),
    f"{PLANTS}/settings.json": ('"seed": 0', '"seed": 1'),
    f"{PLANTS}/provenance/gather.json": (r'"numba": "', '"numba": "9'),
    f"{PLANTS}/models/tuned/tree.svg": (r"\d+% right", "101% right"),
    f"{PLANTS}/learning_curve.png": ("IDAT", "IDAX"),
    f"{PLANTS}/learning_curve.svg": ("<svg", "<svg "),
    f"{PLANTS}/difference.svg": ("<svg", "<svg "),
    f"{PLANTS}/roc.svg": ("<svg", "<svg "),
    f"{PLANTS}/calibration.svg": ("<svg", "<svg "),
    f"{PLANTS}/predicted.svg": ("<svg", "<svg "),
    "critical_difference.svg": ("<svg", "<svg "),
    "learning_curves.png": ("IDAT", "IDAX"),
    "learning_curves.svg": ("<svg", "<svg "),
    "tree_sizes.png": ("IDAT", "IDAX"),
    "tree_sizes.svg": ("<svg", "<svg "),
    "provenance/combine.json": (r"\{", "["),
    "report.html": (r"\d+\.\d%", "99.9%"),
}


def test_a_true_run_is_confirmed_wherever_it_is_moved(results, capfd):
    for arguments in ([], ["plants"]):
        code, shown = audit(results, capfd, *arguments)
        assert code == 0 and "plants: regrew all 10 folds" in shown and "Confirmed" in shown


def test_the_default_run_is_confirmed(default_run, monkeypatch):
    monkeypatch.chdir(default_run)
    assert main(["audit"]) == 0


def test_every_kind_of_file_is_falsified_below(finished):
    made = contents(finished, without=["provenance", "plain"])
    assert made.keys() - RECOMPUTED.keys() - BY_CHECKSUM.keys() == set()


@pytest.mark.parametrize("name", RECOMPUTED)
def test_a_falsified_number_is_found_although_its_checksum_is_forged(results, capfd, name):
    before = checksum(results / name)
    falsify(results / name, *RECOMPUTED[name])
    cover_up(results, results / name, before)
    code, shown = audit(results, capfd)
    assert code == 3 and shown.startswith(f"NOT CONFIRMED: {results / name} does not follow")


@pytest.mark.parametrize("name", BY_CHECKSUM)
def test_a_changed_source_record_or_picture_is_found(results, capfd, name):
    falsify(results / name, *BY_CHECKSUM[name])
    code, shown = audit(results, capfd)
    assert code == 3 and shown.startswith(f"NOT CONFIRMED: {results / name} ")


@pytest.mark.parametrize(
    "name", [*RECOMPUTED, *sorted(BY_CHECKSUM.keys() - {"provenance/combine.json"})]
)
@pytest.mark.parametrize("damage", ["deleted", "halved"])
def test_a_lost_or_damaged_file_is_named(results, capfd, name, damage):
    content = (path := results / name).read_bytes()
    path.unlink() if damage == "deleted" else path.write_bytes(content[: len(content) // 2])
    code, shown = audit(results, capfd)
    assert code == 3 and shown.startswith(f"NOT CONFIRMED: {path}")


def test_a_large_run_is_sampled_and_says_so(results, capfd, monkeypatch):
    monkeypatch.setattr(audit_run, "MOST_CELLS", 1)
    code, shown = audit(results, capfd)
    assert code == 0 and "a random sample, 2 of the 10 folds" in shown
    assert "all 10 folds" in audit(results, capfd, "--all")[1]
    falsify(results / PLANTS / "scores.csv", *RECOMPUTED[f"{PLANTS}/scores.csv"])
    assert "scores.csv" in audit(results, capfd)[1].split()[2]


def test_other_versions_are_offered_as_a_cause(results, capfd):
    record = json.loads((path := results / PLANTS / "provenance/fit.plain.json").read_text())
    path.write_text(json.dumps(record | {"versions": {"scipy": "0.1"}}))
    assert main(["audit", "--results-dir", str(results)]) == 3
    assert "computed with other versions than these: scipy 0.1" in capfd.readouterr().out


POINT = ["car", "--learner", "pruned", "--repeat", "3", "--fold", "2", "--size", "72"]


def test_one_point_is_confirmed_with_its_lines(default_run, tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(default_run)
    assert main(["audit", *POINT, "--rows", str(tmp_path / "rows.csv")]) == 0
    shown = capfd.readouterr().out
    rows = pd.read_csv(tmp_path / "rows.csv", dtype=str)
    assert rows["role"].value_counts().to_dict() == {"tested": 311, "pruned": 172, "trained": 72}
    assert rows["line"].is_unique
    source = (default_run / "results/datasets/car/raw/car.data").read_text().splitlines()
    for row in rows.itertuples(index=False):
        assert source[int(row.line) - 1] == ",".join([*row[6:], row.Class])
    assert f"Confirmed: {(rows['prediction'] == rows['Class']).sum()} of 311" in shown


@pytest.mark.parametrize(
    ("name", "old", "new", "complaint"),
    [
        ("scores.csv", r"(?m)^(pruned,3,2,72),72,", r"\1,300,", "has n_train 300"),
        ("scores.csv", r"(?m)^(pruned,3,2,72,72,311),\d+", r"\1,300", '"accuracy" is not'),
        ("splits.csv", r"(?m)^3,(\d+),2,", r"3,\1,1,", "from the table and the seed"),
        ("table.csv", "vgood", "good", "from the files in raw/"),
        ("raw/car.data", "vgood", "good", "does not have the checksum"),
    ],
)
def test_one_point_is_not_confirmed(default_run, tmp_path, capfd, name, old, new, complaint):
    folder = shutil.copytree(default_run / "results/datasets/car", tmp_path / "datasets/car")
    falsify(folder / name, old, new)
    code, shown = audit(tmp_path, capfd, *POINT)
    assert code == 3 and name in shown and complaint in shown
