import io
import os
import pty
import sqlite3
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pyarrow.parquet as pq
import pytest
import yaml

from id3core import ID3Classifier
from id3core.project.config import load_config
from tests.runs import ROOT

FIT = "fit tennis.csv --target PlayTennis -o model.json"
ID3CORE = [sys.executable, "-m", "id3core"]


def table(text):
    return pd.read_csv(io.StringIO(text), dtype=str, keep_default_na=False)


def test_fit_reports_an_estimate_rules_and_importances(run):
    shown, errors = run(FIT)
    for words in ('Left out "Day"', "majority baseline", "recall  precision", "matter most"):
        assert words in shown
    assert "if Outlook = Overcast then PlayTennis = Yes  [4 rows, 100% right]" in shown
    assert errors == ""
    assert "Cross-validated" not in run(FIT, "--no-cv").out
    assert "need at least 20" in run(FIT, "--folds", 20).out


def test_tied_probabilities_are_printed_as_equal(run, tmp_path):
    (tmp_path / "tie.csv").write_text("x,y\na,N\na,Y\nb,Y\n")
    run("fit tie.csv --target y --no-cv -o model.json")
    assert run("predict model.json tie.csv --probabilities").out.splitlines()[1] == "a,N,Y,0.5,0.5"


def test_predict_keeps_every_row_and_counts_unseen_values(run, tmp_path):
    run(FIT)
    (tmp_path / "new.csv").write_text(
        "note;wind;HUMIDITY;Outlook;prediction\n"
        "=1+1;Strong;High;RAIN;old\n007;Weak;Damp;Sunny;old\n;Weak;High;Fog;old\nx;Weak;High;;old\n"
    )
    shown, errors = run("predict model.json new.csv --probabilities --rule")
    rows = table(shown)
    assert rows["prediction"].tolist() == ["No", "No", "Yes", "Yes"]
    assert rows["note"].tolist() == ["'=1+1", "007", "", "x"]
    assert rows["input_prediction"].tolist() == ["old"] * 4
    assert rows["probability_Yes"].astype(float).tolist() == pytest.approx([0, 0.4, 9 / 14, 9 / 14])
    assert "Outlook = Rain and Wind = Strong" in rows["rule"][0]
    assert '"Outlook": 2 rows met an unseen value' in errors
    assert '"Humidity": 1 row met an unseen value' in errors


def test_predict_takes_the_flags_that_its_messages_name(run, tmp_path):
    (tmp_path / "old.csv").write_text("x,y\n1.5,N\n2.0,Y\n-1,Z\n")
    (tmp_path / "new.csv").write_text("x;z\n1,250;a\n2,125;a\n-1;a\nunknown;a\n")
    run("fit old.csv --target y --numeric threshold --missing=-1 -o model.json")
    shown = run("predict model.json new.csv --decimal , --missing unknown").out
    assert table(shown)["prediction"].tolist() == ["N", "Y", "Z", "Z"]
    assert ID3Classifier.load("model.json").predict(pd.DataFrame({"x": [-1]})).tolist() == ["Z"]


@pytest.mark.parametrize("values", [("TRUE", "FALSE"), ("True", "False"), ("1", "2")])
def test_exports_know_a_files_categories_once_they_are_typed(run, tmp_path, values):
    (tmp_path / "old.csv").write_text("x,y\n{},N\n{},Y\n,Z\n,Z\n".format(*values))
    run("fit old.csv --target y --categorical x -o model.json")
    frame, module, database = pd.read_csv("old.csv"), {}, sqlite3.connect(":memory:")
    exec(run("show model.json --as python").out, module)
    assert [module["predict"](row) for row in frame.to_dict("records")] == list("NYZZ")
    frame.to_sql("old", database)
    query = f"SELECT {run('show model.json --as sql').out} FROM old"
    assert [label for (label,) in database.execute(query)] == list("NYZZ")


def test_sql_for_dates_asks_for_a_dialect(run, tmp_path):
    (tmp_path / "old.csv").write_text("day,y\n31/01/2024,N\n15/06/2024,Y\n")
    run("fit old.csv --target y -o model.json")
    assert '"day" has dates' in run("show model.json --as sql", code=1).err
    assert "CASE" in run("show model.json --as sql --dialect mysql").out


def test_no_rows_give_the_same_parquet_columns_as_some(run, tmp_path):
    run(FIT)
    (tmp_path / "none.csv").write_text((tmp_path / "tennis.csv").read_text().splitlines()[0])
    for name in ("none", "tennis"):
        run(f"predict model.json {name}.csv -o {name}.parquet")
    assert pq.read_schema("none.parquet") == pq.read_schema("tennis.parquet")


def test_a_format_1_model_reads_a_later_file_as_it_always_did(run):
    """Only what the model stores can settle this file's dates, numbers, markers and codes."""
    stem = ROOT / "tests/fixtures/model-format-1-from-file"
    shown = run("predict", f"{stem}.json", f"{stem}-rows.csv").out
    assert shown == Path(f"{stem}-predictions.csv").read_text()


def test_the_import_in_every_snakefile_that_init_has_made():
    from id3core.project.bundle import BUNDLE

    assert (BUNDLE / "workflow" / "Snakefile").is_file()


def test_a_model_with_damaged_reading_rules_is_refused(run, tmp_path):
    run(FIT)
    model = tmp_path / "model.json"
    model.write_text(model.read_text().replace('"delimiter": "comma"', '"delimiter": 1'))
    assert "damaged" in run("predict model.json tennis.csv", code=1).err


def test_bank_in_capitals_gets_the_same_predictions(run, tmp_path, public_data):
    run("fit --target y --preset c45 --no-cv -o model.json", public_data / "bank.csv")
    bank = pd.read_csv(public_data / "bank.csv", sep=";")
    bank.assign(poutcome=bank["poutcome"].str.upper()).to_csv(tmp_path / "loud.csv", index=False)
    quiet, loud = (
        table(run("predict model.json", f).out) for f in (public_data / "bank.csv", "loud.csv")
    )
    assert "poutcome" in run("show model.json").out
    assert quiet["prediction"].equals(loud["prediction"])


def test_the_estimator_and_the_command_line_share_model_files(run):
    run(FIT)
    tennis = pd.read_csv("tennis.csv", index_col=0)
    X, y = tennis.iloc[:, :-1], tennis.iloc[:, -1]
    assert ID3Classifier.load("model.json").predict(X).tolist() == y.tolist()
    classifier = ID3Classifier().fit(X, y)
    classifier.save("own.json")
    assert table(run("predict own.json tennis.csv").out)["prediction"].tolist() == y.tolist()
    for format in ("text", "rules", "steps", "svg", "dot", "sql", "python"):
        assert run("show own.json --as", format).out == getattr(classifier, f"to_{format}")()
    assert classifier._repr_mimebundle_()["image/svg+xml"] == classifier.to_svg()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("fit tennis.csv --target PlayTenis", 'Did you mean "PlayTennis"?'),
        ("fit absent.csv --target y", "absent.csv: no such file"),
        ("fit tennis.csv --target PlayTennis -o tennis.csv", "is an input of this command"),
        ("fit tennis.csv --target PlayTennis --preset c45 --bins 3", "bins has no effect"),
        ("fit tennis.csv --target PlayTennis --relabel {", "relabel, line"),
        ("fit tennis.csv --target PlayTennis -o a.svg --picture a.svg", "two outputs"),
        ("show tennis.csv", "tennis.csv"),
        ("audit car --learner pruned", "no finished results"),
        ("add tennis.csv --target PlayTennis", "id3core init"),
    ],
)
def test_bad_input_is_one_line_and_exit_code_1(run, line, message):
    shown, errors = run(line, code=1)
    assert (shown, len(errors.splitlines())) == ("", 1)
    assert message in errors


def test_init_then_add_keeps_comments_and_refuses_to_overwrite(run, tmp_path):
    run("init .")
    config = tmp_path / "config/config.yaml"
    comments = [line.partition("#")[2] for line in config.read_text().splitlines() if "#" in line]
    before = load_config([config]).as_written
    assert 'Left out "Day"' in run("add tennis.csv --target PlayTennis").out
    assert comments and all(comment in config.read_text() for comment in comments)
    before["datasets"]["tennis"] = {"source": "tennis.csv", "target": "PlayTennis"}
    assert load_config([config]).as_written == before

    written = config.read_text()
    assert "already" in run("add tennis.csv --target PlayTennis", code=1).err
    assert "already" in run("init .", code=1).err
    run("add tennis.csv --target nothing --name other", code=1)
    assert config.read_text() == written


@pytest.mark.parametrize("start", ["# mine\n", "# mine\nrun: [car]\n", "# mine\ndatasets:\n"])
def test_add_to_a_file_of_ones_own(run, tmp_path, start):
    (tmp_path / "mine.yaml").write_text(start)
    run("add tennis.csv --target PlayTennis --drop Wind --configfile mine.yaml")
    text = (tmp_path / "mine.yaml").read_text()
    assert text.startswith("# mine\n")
    assert yaml.safe_load(text)["datasets"]["tennis"]["drop"] == ["Wind"]
    assert (
        "tennis"
        in load_config([ROOT / "config/config.yaml", tmp_path / "mine.yaml"]).as_written["datasets"]
    )


def test_pipes_are_clean(run, tmp_path):
    run(FIT)
    header, *rows = (tmp_path / "tennis.csv").read_text().splitlines(keepends=True)
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*ID3CORE, "predict", "model.json", "-"], text=True, **pipes) as process:
        process.stdin.write(header + "".join(rows) * 5000)
        process.stdin.close()
        assert process.stdout.readline() == header.strip() + ",prediction\n"
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == ("", 141)


def test_progress_shows_at_a_terminal(run):
    screen, terminal = pty.openpty()
    subprocess.run([*ID3CORE, *FIT.split()], stderr=terminal, stdout=subprocess.DEVNULL, check=True)
    assert b"Scored repeat 1, fold 5 of 5." in os.read(screen, 10_000)


def test_help_loads_no_heavy_library():
    line = [sys.executable, "-X", "importtime", "-m", "id3core", "fit", "--help"]
    result = subprocess.run(line, capture_output=True, text=True, check=True)
    assert "--max-leaves" in result.stdout
    assert "numpy" not in result.stderr
