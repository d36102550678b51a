import pytest

from id3core.ingest.prepare.dataset import prepare
from id3core.ingest.settings import ReadSettings


@pytest.fixture
def save(tmp_path):
    def save(content, name="table.csv"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def prepared(save):
    """Prepare a file with this content. The target is y unless the settings say otherwise."""

    def prepared(content, test=None, **settings):
        path, test_path = save(content), test and save(test, "test.csv")
        names = {path: "table.csv", test_path: "test.csv"}
        return prepare([path], ReadSettings.of({"target": "y"} | settings), test_path, names=names)

    return prepared
