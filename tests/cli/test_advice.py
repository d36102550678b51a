"""Following a message's advice succeeds, as flags at the command line and as keys in a config."""

import re
import shlex
from pathlib import Path

import pytest

from id3core.cli import main
from id3core.errors import InputError
from id3core.ingest.prepare.dataset import prepare
from id3core.project.config import load_config
from tests.ingest.samples import CASES, one_column

MEASUREMENTS = [at / 4 for at in range(12)]
NO_HEADER = (CASES / "no-header.data").read_bytes()
# The file, and the settings with which it is refused.
REFUSED = {
    "stray": (one_column([*MEASUREMENTS, "about 3"]), {}),
    "stray with a comma": (one_column([*MEASUREMENTS, "-x, `y`"]), {}),
    "long stray": (one_column([*MEASUREMENTS, "word " * 20 + "\\"]), {}),
    "second header": ("x,y\nweight,N\n" + "".join(f"{x},N\n" for x in MEASUREMENTS), {}),
    "infinity": (one_column([1, 2, "-inf"]), {}),
    "twin codes": (one_column(["aa", "aa", "Aa"]), {}),
    "two marks": (one_column(["5", "1,234"]), {}),
    "two orders": (one_column(["01/01/2024", "01/02/2024"]), {}),
    "the other mark": (one_column(["1,5", "2,5"]), {"decimal": "."}),
    "stray target": ("x,y\n" + "".join(f"a,{y}\n" for y in [*MEASUREMENTS, "ask"]), {}),
    "padded target": ("x,y\n" + "".join(f"a,{y:03}\n" for y in range(30)), {}),
    "target of dates": ("x,y\n" + "".join(f"a,2024-01-{y:02}\n" for y in range(1, 30)), {}),
    "full stop": ("x,y\na,<=50K\nb,<=50K.\n", {}),
    "unknown header": ("colour,label\n" + "red,N\nblue,Y\n" * 5, {"columns": "[x, y]"}),
    "values as header": (NO_HEADER, {"target": "no"}),
    "double tabs": ((CASES / "double-tabs.txt").read_bytes(), {"columns": "[a, b, y]"}),
    "utf-16-le": ("x,y\na,N\n".encode("utf-16-le"), {}),
    "utf-16-be": ("x,y\né,N\n".encode("utf-16-be"), {}),
}


@pytest.fixture(params=REFUSED)
def settings(request, tmp_path):
    content, settings = REFUSED[request.param]
    (tmp_path / "t.csv").write_bytes(content.encode() if isinstance(content, str) else content)
    return {"target": "y"} | settings


def test_flags(run, tmp_path, settings):
    given = [f"--{key}={value.strip('[]')}" for key, value in settings.items()]
    message = run("fit t.csv --no-cv", *given, code=1).err
    assert not re.search(r"`\w+(: .*)?`", message.replace("`y`", ""))
    remedies = re.findall(r"`(--[\w-]+[ =](?:'[^']*'|[^`]+)|--(?:no-)?header)`", message)
    assert remedies
    for remedy in remedies:
        if not remedy.startswith("--drop"):  # which would leave no column
            run("fit t.csv --no-cv", *given, *shlex.split(remedy))


def test_keys(tmp_path, settings):
    def read(entry):
        lines = "".join(f"    {key}: {value}\n" for key, value in entry.items())
        config = tmp_path / "config.yaml"
        config.write_text(f"learners: {{tree: {{}}}}\ndatasets:\n  t:\n    source: t.csv\n{lines}")
        return prepare([tmp_path / "t.csv"], load_config([config]).datasets[0].reading)

    settings = {key: "'.'" if value == "." else value for key, value in settings.items()}
    with pytest.raises(InputError) as refusal:
        read(settings)
    remedies = re.findall(r"`(\w+): ([^`]+)`", str(refusal.value))
    assert remedies
    for key, value in remedies:
        assert key == "drop" or len(read(settings | {key: value}).table)


def test_a_file_with_no_header_keeps_its_first_row(run):
    message = run("fit --target no", CASES / "no-header.data", code=1).err
    assert "line 1: this looks like a row of values" in message and "`--columns`" in message
    assert "5 rows" in run("fit --target go --columns sky,wind,go", CASES / "no-header.data").out


def test_notes_give_flags_too(run):
    assert "Set `--keep Day` to use it." in run("fit tennis.csv --target PlayTennis").out


def test_a_mark_or_format_for_one_column(run):
    Path("t.csv").write_text("a;b;y\n1.234;12.5;N\n2.000;1.5;Y\n")
    assert "12.5" in run("fit t.csv --target y --decimal ,", code=1).err
    run("fit t.csv --target y --numeric threshold -o m.json --decimal", '{a: ","}')
    assert "a <= 1617" in run("show m.json").out


@pytest.mark.parametrize(
    ("content", "encoding", "target"),
    [
        ((CASES / "shift-jis.csv").read_bytes(), "shift_jis", "y"),
        ((CASES / "gbk.csv").read_bytes(), "gbk", "结果"),
        ("цвет,y\nкрасный,да\nсиний,нет\n".encode("cp1251"), "cp1251", "y"),
    ],
)
def test_text_that_is_not_unicode_is_never_read_in_silence(run, capfd, content, encoding, target):
    Path("t.csv").write_bytes(content)
    run(f"fit t.csv --target {target} --encoding {encoding} -o m.json")
    assert "--encoding" not in run("predict m.json t.csv").err
    main(["fit", "t.csv", "--target", target])
    message = capfd.readouterr().err
    assert "`--encoding`" in message and "cp1252" in message


def test_every_command_says_that_it_assumed_cp1252(run):
    Path("t.csv").write_bytes("town,y\nZürich,N\nBern,Y\n".encode("cp1252"))
    for line in (
        "fit t.csv --target y -o m.json",
        "predict m.json t.csv",
        "add t.csv --target y --configfile c.yaml",
    ):
        assert 'read as cp1252, which gives "Zürich"' in run(line).err
