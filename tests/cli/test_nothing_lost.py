import stat
import subprocess
import sys
from pathlib import Path

import pytest

FIT = "fit tennis.csv --target PlayTennis --no-cv -o model.json"


def shell(line):
    return subprocess.run(f'"{sys.executable}" -m id3core {line}', shell=True, capture_output=True)


@pytest.mark.parametrize(
    "line", [FIT, "show model.json -o out", "predict model.json tennis.csv -o out"]
)
def test_an_output_keeps_its_mode(run, line):
    run(FIT)
    output = Path(line.split()[-1])
    output.touch()
    output.chmod(0o600)
    run(line)
    assert stat.S_IMODE(output.stat().st_mode) == 0o600 and output.stat().st_size


@pytest.mark.parametrize("stream", ["/dev/stdout", "/dev/fd/1"])
def test_standard_output_is_appended_to(run, stream):
    run(FIT)
    Path("log").write_text("earlier\n")
    assert shell(f"show model.json -o {stream} >> log").returncode == 0
    assert Path("log").read_text().startswith("earlier\nTree for PlayTennis")


def test_standard_input_is_an_input_too(run):
    run(FIT)
    before = Path("tennis.csv").read_bytes()
    result = shell("predict model.json - -o tennis.csv < tennis.csv")
    assert (result.returncode, Path("tennis.csv").read_bytes()) == (1, before)
    assert b"is an input of this command" in result.stderr


@pytest.mark.parametrize("key", ["relabel: {+1: up, -1: down}", "missing: [0000-00-00]"])
def test_add_leaves_every_other_byte(run, key):
    before = f"datasets:\n  other:\n    source: o.csv\n    target: y\n    {key}  # mine\n"
    Path("mine.yaml").write_text(before)
    run("add tennis.csv --target PlayTennis --configfile mine.yaml")
    assert Path("mine.yaml").read_text().startswith(before)


def test_a_url_given_as_a_file_is_not_echoed_whole(run):
    assert "hunter2" not in run("fit https://me:hunter2@host.invalid/a.csv --target y", code=1).err
