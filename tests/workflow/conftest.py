import pytest

from tests.runs import snakemake


@pytest.fixture(scope="session")
def default_run(tmp_path_factory):
    """The working folder of one default run. Tests must leave it as it is."""
    folder = tmp_path_factory.mktemp("default")
    (folder / "terminal.txt").write_text(snakemake(folder).stdout)
    return folder
