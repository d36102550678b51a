import pandas as pd
import pytest

from id3core import ID3Classifier


@pytest.fixture
def classifier(run):
    classifier = ID3Classifier().fit(pd.DataFrame({"x": list("aaabb")}), [0, 0, 1, 0, 0])
    classifier.save("model.json")
    return classifier


def test_a_flag_for_probabilities_implies_its_format(run, classifier):
    sql = run("show model.json --probability 0").out
    assert sql == classifier.to_sql(probability=0)
    assert "THEN 1.0e0" in sql
    rules = run("show model.json --probabilities").out
    assert rules == classifier.to_rules(probabilities=True)
    assert "P(1) = 0.333" in rules


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (
            "--probability yes",
            'no class "yes" to give the probability of; the classes are "0", "1"',
        ),
        ("--as rules --probability 1", "probability does not go with rules"),
        ("--as sql --probabilities", "probabilities does not go with sql"),
        ("--probabilities -o tree.png", "probabilities does not go with png"),
    ],
)
def test_bad_requests_for_probabilities(run, classifier, flags, message):
    assert message in run(f"show model.json {flags}", code=1).err
