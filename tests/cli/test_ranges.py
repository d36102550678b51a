from pathlib import Path

import pandas as pd
import pytest

from id3core import ID3Classifier, UnseenValueWarning

TRAINING = "age,joined,y\n20,2024-01-01,no\n60,2024-01-01,no\n20,2024-01-31,no\n60,2024-01-31,yes\n"
NOTES = [
    '"age" has 1 value far outside the range of the training rows, 20 to 60, such as 999.',
    '"joined" has 1 value far outside the range of the training rows, 2024-01-01 to 2024-01-31,',
]


def test_far_values_get_a_note_at_every_door(run):
    Path("t.csv").write_text(TRAINING)
    Path("new.csv").write_text("age,joined,y\n999,1970-01-01,no\n61,,no\n")
    fitted = run("fit t.csv --target y --no-cv -o m.json --test new.csv").out
    predicted = run("predict m.json new.csv").err
    with pytest.warns(UnseenValueWarning) as caught:
        ID3Classifier.load("m.json").predict(pd.read_csv("new.csv"))
    for said in (fitted, predicted, str(caught[0].message)):
        assert all(note in said for note in NOTES)
    assert run("predict m.json t.csv").err == ""


def test_validation_rows_do_not_widen_the_range():
    tree = ID3Classifier(pruning="reduced_error")
    tree.fit([[1], [2], [None]], [0, 1, 1], X_val=[[-50], [50]], y_val=[0, 1])
    assert tree.model_.attributes[0].value_range == (1, 2)
