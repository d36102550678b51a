import shutil

from id3core.cli import main
from tests.runs import ROOT, configure, planned, snakemake

TENNIS = {"source": "tennis.csv", "target": "PlayTennis"}


def test_the_paper_is_made_on_request_audited_and_brought_up_to_date(tmp_path, monkeypatch, capsys):
    def layer(**learners):
        protocol = {"repeats": 1, "folds": 2, "sizes": "full"}
        config = {"protocol": protocol, "learners": learners, "datasets": {"tennis": TENNIS}}
        return configure(tmp_path, config)

    def audit():
        status = main(["audit"])
        return status, capsys.readouterr().out

    monkeypatch.chdir(tmp_path)
    shutil.copy(ROOT / "examples/tennis.csv", tmp_path)
    results, paper = tmp_path / "results", tmp_path / "results/paper"
    swept = layer(depth={"sweep": {"max_depth": [1, None]}})
    snakemake(tmp_path, *swept, "--", "all", "paper")
    (paper / "main.tex").write_text("mine")
    assert (paper / "figures/sweep-depth.pdf").exists()
    assert audit()[0] == 0

    scores, figure = paper / "tables/scores.tex", paper / "figures/roc-tennis.pdf"
    originals = {path: path.read_bytes() for path in (scores, figure)}
    for path, content in originals.items():
        path.write_bytes(content + b"99.9")
    assert "scores.tex does not follow from the findings" in (said := audit()[1])
    assert "roc-tennis.pdf is not the file that `paper` wrote" in said
    assert planned(tmp_path, *swept) == set()
    figure.write_bytes(originals[figure])

    single = layer(stump={"max_depth": 1})
    assert "paper" not in snakemake(tmp_path, *single).stdout.replace(str(tmp_path), "")
    assert (results / "retired/sweeps/depth.svg").exists()
    assert not list(results.glob("sweeps/*"))
    assert "is from earlier findings. Run the rule `paper` again" in audit()[1]

    scores.unlink()
    snakemake(tmp_path, *single, "--", "paper")
    assert not (paper / "figures/sweep-depth.pdf").exists()
    assert (paper / "main.tex").read_text() == "mine"
    assert audit()[0] == 0
