import re
from dataclasses import fields

import numpy as np
import pytest

from id3core import ID3Classifier, InputError, TreeClassifier
from id3core.ingest.fetch.sources import SOURCE_KEYS
from id3core.ingest.settings import KEYS, ReadSettings
from id3core.model.options import OPTIONS, REDUCED_ERROR, SQUARED_ERROR, STRENGTH_OPTIONS
from id3core.model.pruning import ON_TRAINING_ROWS, ON_VALIDATION_ROWS
from id3core.project.config import check_estimators, load_config
from id3core.project.learners import OUTSIDE_KEYS
from id3core.project.schema import schema
from tests.runs import ROOT

SHIPPED = ROOT / "config/config.yaml"
MINE = "datasets: {mine: {source: a.csv, target: y}}\n"
LEARNER_OPTIONS = [name for name in OPTIONS if name != "costs"]  # a config has it on the dataset


@pytest.fixture
def layered(tmp_path):
    def load(text, **overrides):
        (tmp_path / "layer.yaml").write_text(text)
        return load_config([SHIPPED, tmp_path / "layer.yaml"], overrides).as_written

    return load


def test_a_layers_datasets_are_those_that_run(layered):
    assert list(layered(MINE)["datasets"]) == ["mine"]
    assert list(layered(MINE + "run: [car, mine]")["datasets"]) == ["car", "mine"]
    assert list(layered("seed: 1")["datasets"]) == ["abalone", "car", "segmentation"]


def test_an_entry_replaces_its_namesake_whole(layered):
    config = layered("learners: {pruned: {max_depth: 2}}\nprotocol: {folds: 3}")
    assert config["learners"] == {"pruned": {"max_depth": 2}}
    assert (config["protocol"]["folds"], config["protocol"]["repeats"]) == (3, 10)


def test_labels_stay_as_written_and_numbers_are_numbers(layered):
    text = """
datasets:
  2024: {source: a.csv, target: no, relabel: {yes: on, 007: 1.10}}
learners:
  mine: {class_weight: {yes: 5}, preset: c45, confidence: 1e-2}
offline: yes
"""
    config = layered(text, protocol={"repeats": "2"})
    assert config["datasets"]["2024"]["relabel"] == {"yes": "on", "007": "1.10"}
    assert config["datasets"]["2024"]["target"] == "no"
    assert config["learners"]["mine"] == {
        "class_weight": {"yes": 5},
        "preset": "c45",
        "confidence": 0.01,
    }
    assert (config["offline"], config["protocol"]["repeats"]) == (True, 2)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("sead: 1", 'sead is not a known key. Did you mean "seed"?'),
        ("seed: one", "seed is 'one', but must be a whole number"),
        ("protocol: {folds: 1}", "protocol.folds: 1 is less than the minimum of 2"),
        ("protocol: 5", "protocol is '5', but must be a mapping"),
        ("protocol: {validation_fraction: 0}", "learners.pruned prunes on validation rows"),
        ("protocol: {validation_fraction: nan}", "must be a number"),
        ("run: [cars]", 'Did you mean "car"?'),
        ("run: []", "no datasets to run"),
        ("compare: [pruned, pruned]", "the same name"),
        ("results_dir: results/published", "only `publish` writes"),
        ("datasets: {../up: {source: a.csv, target: y}}", 'has the name "../up"'),
        ("datasets: {a: {source: results/datasets/a/raw/a.csv, target: y}}", "a run replaces"),
        ("learners: {a/b: {}}", 'has the name "a/b"'),
        ("datasets: {mine: {target: y}}", "datasets.mine: A dataset needs either `source`"),
        ("learners: {a: {pruning: reduced}}", "learners.a: pruning is 'reduced'"),
        ("learners: {a: {preset: cart, bins: 8}}", "bins has no effect"),
        ("datasets: {a: {source: a.csv, target: y, case: upper}}", "must be fold or keep"),
        ("learners: {a: {costs: {yes: {no: 2}}}}", "a.costs is a key of a dataset"),
        ("datasets: {a: {source: a.csv, target: y, costs: {yes: 2}}}", "must be a mapping"),
        ("datasets: {a: {source: a.csv, target: y, costs: {a: {b: 1e13}}}}", "datasets.a: costs"),
        ("seed: 1\nseed: 2", "line 2: seed is given twice"),
        ("seed: [1", "layer.yaml, line"),
    ],
)
def test_mistakes_are_named(layered, text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        layered(text)


@pytest.mark.parametrize("name", ["uci", "learners", "baselines", "rings"])
def test_shipped_configs_are_valid_and_keep_to_their_own_folder(name):
    assert load_config([SHIPPED, ROOT / f"config/{name}.yaml"]).results_dir == f"results/{name}"


def keys_of(section):
    return set(schema()["properties"][section]["additionalProperties"]["properties"])


def test_every_interface_has_the_same_options():
    own = {"validation_fraction", "random_state", "n_jobs"}
    assert keys_of("learners") == {*LEARNER_OPTIONS, *OUTSIDE_KEYS, "sweep"}
    assert set(ID3Classifier().get_params()) == {*OPTIONS, *own}


@pytest.mark.parametrize("name", LEARNER_OPTIONS)
def test_the_schema_and_the_estimator_describe_an_option_as_it_is_declared(name):
    option = OPTIONS[name]
    rule = schema()["properties"]["learners"]["additionalProperties"]["properties"][name]
    assert rule["description"].lower() == f"{option.meaning}."
    types = {{int: "integer", float: "number", dict: "object"}.get(option.kind)}
    types |= {"string"} if option.words else set()
    assert set(np.atleast_1d(rule["type"])) - {"null"} == types - {None}
    for_classes = [word for word in option.words if word != SQUARED_ERROR]
    assert [word for word in for_classes if f'"{word}"' not in TreeClassifier.__doc__] == []


def test_every_pruning_rule_that_can_be_named_exists():
    assert set(ON_VALIDATION_ROWS) == set(REDUCED_ERROR)
    assert set(ON_TRAINING_ROWS) == set(STRENGTH_OPTIONS)


def test_the_schema_has_the_dataset_keys_that_are_declared():
    declared = {each.name for each in fields(ReadSettings)}
    assert keys_of("datasets") == {
        *declared,
        *SOURCE_KEYS,
        "title",
        "bins_from",
        "costs",
        "claims",
        "claims_from",
    }
    rules = schema()["properties"]["datasets"]["additionalProperties"]["properties"]
    assert all(tuple(rules[name].get("enum", ())) == key.choices for name, key in KEYS.items())


@pytest.mark.parametrize(
    ("page", "keys"),
    [
        (
            "config/README.md",
            {*schema()["properties"], *schema()["properties"]["protocol"]["properties"]},
        ),
        ("config/README.md", keys_of("datasets")),
        ("docs/learners.md", OPTIONS),
        ("docs/experiments.md", keys_of("learners") - set(OPTIONS)),
    ],
)
def test_every_key_is_documented(page, keys):
    text = (ROOT / page).read_text()
    assert [key for key in keys if f"`{key}`" not in text] == []


def test_rings_cuts_the_studys_table_as_the_study_does():
    abalone = load_config([SHIPPED]).datasets[0]
    config = check_estimators(load_config([SHIPPED, ROOT / "config/rings.yaml"]))
    number, classes = config.datasets
    assert number.files == classes.files == abalone.files
    assert classes.reading == abalone.reading
    assert config.learners_for("regression")[1].params["cuts"] == abalone.reading.relabel["cuts"]
