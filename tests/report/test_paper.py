import re
import shutil
import subprocess

import pytest
from msgspec.structs import replace

from id3core.errors import InputError
from id3core.pipeline.ownership import sharing_folder
from id3core.report.paper.document import write_paper
from id3core.report.paper.figures import Picture
from id3core.report.paper.latex import escaped
from id3core.report.paper.study import DOCUMENT, Study
from id3core.report.paper.tables import write_tables
from id3core.study.across import compare_datasets
from id3core.study.findings import CalibrationBin, Period, ProbabilityCurves
from id3core.study.learners import Sweep
from tests.report.findings import make_findings
from tests.runs import contents

needs_pdflatex = pytest.mark.skipif(
    not shutil.which("pdflatex"), reason="pdflatex is not installed"
)
HOSTILE = [
    r"\input{x} $5 & #1 ^_^ 9% ~ <a|b> }",
    "[first] \"quoted\" 'once' ?`--",
    "*star\n\nand a\x00break",
    "Ирисы 鸢尾 Dvořák Straße ą ^^5c",
    "ßæÆœŒøØłŁı–—…‘’“”¡¿−× àáâãāăżäåőčç",
]


def findings_of(scores, **fields):
    return replace(make_findings(scores), class_rows={"no": 1500, "yes": 500}, **fields)


def study_of(found, titles=None):
    return Study(dict(zip(found, titles or found, strict=True)), found, compare_datasets(found))


def tables_of(folder, study):
    return {table.name: table for table in write_tables(folder, study)}


def compiled(folder):
    """The log of a document that has nothing too large and no letter missing."""
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", DOCUMENT]
    result = subprocess.run(command, cwd=folder, capture_output=True, errors="replace")
    assert result.returncode == 0, result.stdout
    log = (folder / DOCUMENT).with_suffix(".log").read_text(errors="replace")
    assert not re.findall("Overfull.*|Float too large.*|Missing character.*", log)
    return log


def test_scores_have_intervals_marks_ranks_and_the_best_in_bold(tmp_path):
    study = study_of({"cars": findings_of({"a": 0.8, "b": 0.9, "c": 0.7, "d": 0.81})})
    body = tables_of(tmp_path, study)["scores"].body
    assert re.findall(r"@\{\}\}(\S+?)\\\\\\scriptsize (\S+?)\\end", body) == [
        ("80.0", "78.0--82.0"),
        (r"\textbf{90.0}\rlap{$\,\circ$}", "88.0--92.0"),
        (r"70.0\rlap{$\,\bullet$}", "68.0--72.0"),
        ("81.0", "79.0--83.0"),
    ]
    assert "Mean rank & 3.00 & 1.00 & 4.00 & 2.00" in body


def test_marks_are_those_after_holms_adjustment(tmp_path):
    findings = findings_of({"a": 0.8, "b": 0.9})
    findings = replace(findings, differences=[replace(findings.differences[-1], p=0.03)])
    assert r"\circ" in tables_of(tmp_path, study_of({"x": findings}))["scores"].body
    twice = study_of({"x": findings, "y": findings})
    assert r"\circ" not in tables_of(tmp_path, twice)["scores"].body


def test_the_lowest_log_loss_is_best_and_time_order_has_no_intervals(tmp_path):
    findings = findings_of({"a": 0.8, "b": 0.3}, metric="log_loss", differences=[])
    curve = [replace(point, low=None, high=None) for point in findings.curve]
    findings = replace(findings, curve=curve, periods=[Period("1", "2", 9, {})])
    tables = tables_of(tmp_path, study_of({"cars": findings}))
    assert r"cars & 0.800 & \textbf{0.300} \\" in tables["scores"].body
    assert "95" not in tables["scores"].caption
    assert r"cars & 2,000 & 2 & 75.0\% & 100 & 5 periods" in tables["datasets"].body


def test_every_pair_is_in_the_table_once(tmp_path):
    findings = findings_of({f"l{n}": 0.5 + n / 50 for n in range(12)})
    tables = tables_of(tmp_path, study_of(dict.fromkeys("abcde", findings)))
    assert tables["pairs"].body.count("5/0/0") == 66
    assert r"Friedman's $\chi^2_{11}$ & 55.00" in tables["ranks"].body


def test_only_real_figures_are_written_and_their_bytes_repeat(tmp_path, monkeypatch):
    study = study_of({"cars": findings_of({"a": 0.8})})
    write_paper(tmp_path / "first", study, [])
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "0")
    write_paper(tmp_path / "second", study, [])
    files = contents(tmp_path / "first")
    assert files == contents(tmp_path / "second")
    figures = {name: content for name, content in files.items() if name.endswith(".pdf")}
    assert figures.keys() == {
        f"figures/{name}.pdf" for name in ("learning_curves", "tree_sizes", "learning_curve-cars")
    }
    assert all(b"/FontFile2" in pdf and b"/Type3" not in pdf for pdf in figures.values())
    assert not any(b"Bold" in pdf for pdf in figures.values())  # only a title is bold


def test_file_names_are_plain_and_stay_apart():
    files = {Picture(name, "", print).file for name in ("a b", "a.b", "a-b", "a  b", "aЖb")}
    assert len(files) == 5
    assert all(re.fullmatch(r"figures/[a-z0-9-]+\.pdf", file) for file in files)


def test_accents_are_kept_and_other_scripts_are_left_to_unicode_engines():
    assert escaped("[e\u0301--\n%") == r"{[}\'{e}-{}- \%"
    assert escaped("Да") == r"\ifdefined\Umathchar Да\else ??\fi{}"


@needs_pdflatex
def test_the_document_compiles_with_hostile_names(tmp_path, caplog):
    learners = HOSTILE[:3]
    plain = findings_of(dict(zip(learners, (0.7, 0.8, 0.9), strict=True)))
    curves = ProbabilityCurves(learners[0], HOSTILE[0], [(0, 0), (1, 1)], [CalibrationBin(1, 1, 9)])
    found = {"my v1.2": replace(plain, probability_curves=[curves])}
    found |= dict.fromkeys(["a  b", "Ирисы", "c++", "_"], plain)
    sweep = Sweep("a 0.1", HOSTILE[0], dict(zip(learners, (1, 2, None), strict=True)))
    write_paper(tmp_path, study_of(found, HOSTILE), [sweep])
    log = compiled(tmp_path).replace("\n", "")
    assert all(file.name in log for file in tmp_path.glob("*/*") if file.suffix != ".json")
    assert 'pdflatex will print ? for some letters of "Ирисы' in caplog.text


@needs_pdflatex
def test_tables_of_twelve_learners_and_eleven_datasets_fit_a_page_unshrunk(tmp_path):
    findings = findings_of({f"logistic-0.{n}": 0.5 + n / 50 for n in range(12)})
    found = {f"Congressional Voting Records {n}": findings for n in range(11)}
    pages = [
        rf"\begin{{table}}\caption{{{table.caption}}}\footnotesize\input{{{table.file}}}\end{{table}}"
        for table in write_tables(tmp_path, study_of(found))
    ]
    opening = r"\documentclass{article}\usepackage[margin=1in]{geometry}\usepackage{booktabs}"
    lines = [opening, r"\begin{document}", *pages, r"\end{document}"]
    (tmp_path / DOCUMENT).write_text("\n".join(lines))
    compiled(tmp_path)


def share(folder, **files):
    with sharing_folder(folder, "paper", [], {}) as draft:
        for name, text in files.items():
            (draft / name).write_text(text)


def texts_in(folder):
    return {path.name: path.read_text() for path in folder.iterdir() if path.is_file()}


def test_our_old_files_go_and_the_authors_stay(tmp_path):
    (tmp_path / "mine").write_text("mine")
    share(tmp_path, kept="1", dropped="1", edited="1")
    (tmp_path / "edited").write_text("mine")
    share(tmp_path, kept="2")
    assert texts_in(tmp_path) == {"mine": "mine", "edited": "mine", "kept": "2"}


@pytest.mark.parametrize("name", ["new", "old", "provenance/paper.json"])
def test_nothing_changes_if_an_authors_file_is_in_the_way(tmp_path, name):
    share(tmp_path, old="1", dropped="1")
    (tmp_path / name).write_text("{}")
    before = contents(tmp_path)
    with pytest.raises(InputError, match=f"would replace .*{name}"):
        share(tmp_path, new="2", old="2")
    assert contents(tmp_path) == before
