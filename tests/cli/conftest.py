import shutil

import pytest

from id3core.cli import main
from tests.runs import ROOT


@pytest.fixture
def run(tmp_path, monkeypatch, capfd):
    shutil.copy(ROOT / "examples/tennis.csv", tmp_path)
    monkeypatch.chdir(tmp_path)

    def run(line, *more, code=0):
        assert main([*line.split(), *map(str, more)]) == code
        return capfd.readouterr()

    return run
