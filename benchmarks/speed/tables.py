"""Generated tables. The class follows a rule on a few columns, and is then partly redrawn."""

from typing import Any

import numpy as np
import pandas as pd

from benchmarks.datasets import Dataset


def generate(
    rows: int,
    kind: str,
    columns: int = 20,
    classes: int = 3,
    values: int = 5,
    noise: float = 0.1,
    missing: float = 0.0,
    seed: int = 0,
) -> Dataset:
    """`kind` is category, str, float, or mixed for categories and floats in turn.

    With no `classes`, the target is the rule's own number plus normal noise.
    """
    random = np.random.default_rng(seed)
    names = [f"value{index}" for index in range(values)]
    frame: dict[str, Any] = {}
    effects = []
    for index in range(columns):
        gaps = random.random(rows) < missing if missing else slice(0)
        if kind == "float" or (kind == "mixed" and index % 2):
            numbers = random.normal(size=rows).round(6)
            effects += [numbers.copy()] if index < 6 else []
            numbers[gaps] = np.nan
            frame[f"a{index}"] = numbers
        else:
            codes = random.integers(0, values, rows, np.int16)
            effects += [random.normal(size=values)[codes]] if index < 6 else []
            codes[gaps] = -1
            column = pd.Categorical.from_codes(codes, names)
            frame[f"a{index}"] = column.astype("str") if kind == "str" else column
    score = effects[0] * effects[1] + sum(effects[2:])
    if not classes:
        numbers = pd.Series(score + random.normal(size=rows), name="amount")
        return pd.DataFrame(frame, copy=False), numbers
    labels = np.searchsorted(np.quantile(score, np.arange(1, classes) / classes), score)
    labels = np.where(random.random(rows) < noise, random.integers(0, classes, rows), labels)
    return pd.DataFrame(frame, copy=False), pd.Series(labels, name="label")
