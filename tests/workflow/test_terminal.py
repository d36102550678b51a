import re

import pandas as pd

from tests.runs import configure, snakemake


def test_a_run_shows_its_result_in_a_screenful(default_run):
    lines = (default_run / "terminal.txt").read_text().splitlines()
    assert len(lines) <= 25 and max(map(len, lines[2:])) <= 100
    assert lines[-2].startswith("Of 7 published") and lines[-1] == "The page: results/report.html"
    for row in pd.read_csv(default_run / "results/metrics.csv").itertuples():
        own = lines[lines.index(row.dataset) :][1:3]
        assert any(re.match(rf"  {row.learner} +{row.accuracy:.1%}", line) for line in own)
    assert sum("no clear difference" in line for line in lines) == 3
    assert "The verdicts allow for 3 comparisons, by Holm's correction." in lines


def test_a_second_run_says_that_there_is_nothing_to_do_and_gives_the_result(default_run):
    shown = snakemake(default_run).stdout
    assert "Nothing to be done" in shown and "The page: results/report.html" in shown


def test_the_detail_is_in_snakemakes_log_and_a_flag_away(default_run, tmp_path):
    logs = "".join(path.read_text() for path in (default_run / ".snakemake/log").iterdir())
    assert "localrule evaluate:" in logs
    until = ("--until", "download")
    assert "localrule download:" in snakemake(tmp_path, "--verbose", *until).stdout
    assert "reason: Missing output files" in snakemake(tmp_path, "-n").stdout
    assert "The page" not in snakemake(tmp_path, "--forceall", *until).stdout


def test_a_failure_ends_with_its_cause(tmp_path):
    (tmp_path / "t.csv").write_text("a,y\n1,b\n2,c,3\n4,b\n")
    layer = configure(tmp_path, {"datasets": {"t": {"source": "t.csv", "target": "y"}}})
    lines = snakemake(tmp_path, *layer, check=False).stdout.splitlines()
    assert lines[-1].startswith("ERROR: t: t.csv, line 3:") and len(lines) < 6


def test_a_job_that_dies_without_a_word_gets_snakemakes_account(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import os, sys\nif sys.orig_argv[-1].endswith('.download.py'): os._exit(9)"
    )
    result = snakemake(tmp_path, check=False, env={"PYTHONPATH": str(tmp_path)})
    assert result.returncode == 1 and "exit status 9" in result.stdout
