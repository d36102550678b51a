"""Where ID3 is no better than guessing, the page and the terminal say what to add."""

import numpy as np
import pandas as pd
import pytest
from msgspec.structs import replace

from id3core.model.options import resolve_options
from id3core.project.config import merge_layers
from id3core.project.schema import parse_yaml
from id3core.report.page.advice import additions
from id3core.study.learners import TreeLearner
from tests.report.findings import make_findings
from tests.report.reading import read_page
from tests.runs import configure, snakemake

RARE = {"no": 900, "it's: yes": 100}


def advised(scores, class_rows=RARE, costs=None, **presets):
    learners = [
        TreeLearner(name, resolve_options({"preset": presets.get(name)})) for name in scores
    ]
    findings = replace(make_findings(scores, majority=0.9), class_rows=class_rows)
    return [parse_yaml(each.yaml, "advice") for each in additions(findings, learners, costs)]


def test_the_advice_for_a_rare_class_is_a_valid_config():
    accurate, ranker, costs = advised({"my tree": 0.86})
    dataset = {"source": "a.csv", "target": "y"} | costs
    own = {"learners": {"my tree": {}}, "datasets": {"a": dataset}}
    assert [*merge_layers([own, accurate]).as_written["learners"]] == ["my tree", "accurate"]
    config = merge_layers([own, ranker])
    assert (config.learners[-1].options.tune_for, config.protocol.metric) == ("log_loss", "auc")
    assert config.datasets[0].costs == {"it's: yes": {"no": 10}}


@pytest.mark.parametrize(
    ("scores", "changes", "n_additions"),
    [
        ({"a": 0.91}, {}, 3),  # its interval holds the baseline
        ({"a": 0.86}, {"costs": {"no": {"it's: yes": 2}}}, 2),
        ({"a": 0.86}, {"class_rows": {"no": 60, "yes": 40}}, 1),
        ({"a": 0.86}, {"class_rows": {"no": 9, "yes": 5}}, 0),
        ({"a": 0.86, "b": 0.95}, {}, 0),
        ({"a": 0.86, "b": 0.86}, {"b": "accurate"}, 0),
        ({"a": 0.86}, {"a": "c45"}, 0),
    ],
)
def test_advice_is_given_only_where_it_can_help(scores, changes, n_additions):
    assert len(advised(scores, **changes)) == n_additions


def test_the_page_and_the_terminal_give_it(tmp_path):
    x, noise = np.random.default_rng(0).normal(size=(2, 200))
    rows = pd.DataFrame({"x": x, "y": np.where(noise > 1, "<b>yes", "no")})
    rows.to_csv(tmp_path / "t.csv", index=False)
    config = {"protocol": {"sizes": "full"}, "datasets": {"t": {"source": "t.csv", "target": "y"}}}
    shown = snakemake(tmp_path, *configure(tmp_path, config), cores=2).stdout
    assert "guessing on t: add the learner `accurate: {preset: accurate}`" in shown
    first, _, last = (each.text for each in read_page(tmp_path / "results").select(".advice pre"))
    assert first.endswith("compare: [unpruned, pruned, accurate]") and "<b>yes" in last
