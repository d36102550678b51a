import pytest

from tests.runs import ROOT, configure, snakemake
from tests.server import Reply, serve

TENNIS = (ROOT / "examples/tennis.csv").read_bytes()
QUICK = {"protocol": {"repeats": 1, "steps": 2}}


def layer(folder, source="tennis.csv", **config):
    (folder / "tennis.csv").write_bytes(TENNIS)
    datasets = {"tennis": {"source": source, "target": "PlayTennis"}}
    return configure(folder, QUICK | {"datasets": datasets} | config)


@pytest.mark.parametrize(
    "name",
    [
        "data/claims.csv",
        "data/datasets/tennis/table.csv",
        "data/provenance/report.json",
        "data/tree_sizes.png",
        "logs/data/report.log",
    ],
)
def test_a_users_own_file_is_never_replaced(tmp_path, name):
    (own := tmp_path / name).parent.mkdir(parents=True)
    own.write_text("mine")
    result = snakemake(tmp_path, *layer(tmp_path, results_dir="data"), check=False)
    assert result.returncode == 1
    assert f"ERROR: a run would replace {name}, which id3core did not make" in result.stdout
    assert own.read_text() == "mine" and not list(tmp_path.rglob("source.json"))


def test_a_failed_run_does_not_make_the_folder_ours(tmp_path):
    options = layer(tmp_path, results_dir="data")
    (tmp_path / "tennis.csv").write_text("no,target\na,b\n")
    assert snakemake(tmp_path, *options, check=False).returncode == 1
    (tmp_path / "data/claims.csv").write_text("mine")
    assert (
        "would replace data/claims.csv, which" in snakemake(tmp_path, *options, check=False).stdout
    )


def test_our_own_results_are_accepted_beside_other_files(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/notes.txt").write_text("mine")
    options = layer(tmp_path, results_dir="data")
    snakemake(tmp_path, *options)
    (raw := tmp_path / "data/datasets/tennis/raw").joinpath("notes.txt").write_text("mine")
    snakemake(tmp_path, *options, "--delete-all-output")
    snakemake(tmp_path, *options)
    assert (raw / "notes.txt").read_text() == (tmp_path / "data/notes.txt").read_text() == "mine"


def test_a_users_file_in_raw_is_not_replaced_by_its_namesake(tmp_path):
    (own := tmp_path / "results/datasets/tennis/raw/tennis.csv").parent.mkdir(parents=True)
    own.write_text("mine")
    assert "in the way" in snakemake(tmp_path, *layer(tmp_path), check=False).stdout
    assert own.read_text() == "mine"


@pytest.mark.parametrize("reply", [TENNIS, Reply(status=404)], ids=["served", "refused"])
def test_a_secret_in_a_url_reaches_no_file_and_no_message(tmp_path, reply):
    (work := tmp_path / "run").mkdir()
    with serve({"/t.csv?token=hunter2": reply}) as server:
        url = server.url.replace("//", "//me:hunter2@") + "/t.csv?token=hunter2"
        arguments = [*layer(tmp_path, url), "--config", "offline=false"]
        result = snakemake(work, *arguments, check=False, env={"no_proxy": "127.0.0.1"})
    assert server.requests and result.returncode == (reply != TENNIS)
    assert "hunter2" not in result.stdout
    assert [
        path for path in work.rglob("*") if path.is_file() and b"hunter2" in path.read_bytes()
    ] == []


def test_a_secret_is_not_in_a_configs_error(tmp_path):
    source = {"url": "https://me:hunter2@host.invalid/a?key=hunter2", "path": "a.csv"}
    shown = snakemake(tmp_path, *layer(tmp_path, source), check=False).stdout
    assert "needs exactly one of" in shown and "hunter2" not in shown
