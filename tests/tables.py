"""Small tables for tests."""

import pandas as pd

from id3core import ID3Classifier


def parse(text):
    """`a,1,Y x3; b,?,N` is four rows, class last. Returns (X, y), with columns A, B, …"""
    rows = []
    for part in text.split(";"):
        fields, _, times = part.strip().partition(" x")
        rows += [[_value(field) for field in fields.split(",")]] * int(times or 1)
    frame = pd.DataFrame(rows, columns=list("ABCDEFG"[: len(rows[0])]))
    return frame.iloc[:, :-1], frame.iloc[:, -1]


def _value(field):
    try:
        return float(field)
    except ValueError:
        return None if field == "?" else field


def fitted(text, **options):
    return ID3Classifier(**options).fit(*parse(text))


def root_attribute(classifier):
    model = classifier.model_
    return model.attributes[model.tree.nodes["attribute"][0]].name
