"""The real datasets of the benchmarks, by name.

ID3CORE_DATA names the folder of public data files, and WEKA_EXAMPLES that of Weka's examples.
The further datasets, and most of those for regression, come from R's packages.
"""

import io
import os
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.datasets import load_diabetes

from benchmarks.peers.exchange import output_of
from benchmarks.peers.r import rscript

Dataset = tuple[pd.DataFrame, pd.Series]

DEBIAN_WEKA_EXAMPLES = "/usr/share/doc/weka/examples"
ARFF_ATTRIBUTE = re.compile(r"^@attribute\s+('[^']*'|\S+)\s+(\S)", re.IGNORECASE | re.MULTILINE)


def _public(
    *files: str, target: int | str, drop: tuple[int | str, ...] = (), **how: Any
) -> Dataset:
    """Files without a header have their columns named by position."""
    if not (folder := os.environ.get("ID3CORE_DATA")):
        raise SystemExit("Set ID3CORE_DATA to the folder with the public data files.")
    how = {"header": None, "na_values": "?", "skipinitialspace": True} | how
    frame = pd.concat([pd.read_csv(Path(folder, file), **how) for file in files], ignore_index=True)
    labels = frame.pop(target).astype(str)
    return frame.drop(columns=list(drop)).rename(columns=str), labels


def _weka_example(name: str) -> Dataset:
    path = Path(os.environ.get("WEKA_EXAMPLES", DEBIAN_WEKA_EXAMPLES), f"{name}.arff")
    if not path.exists():
        raise SystemExit(f"{path} is not there. Set WEKA_EXAMPLES to Weka's folder of ARFF files.")
    header, rows = re.split(r"(?im)^@data\s*$", path.read_text())
    dtypes = {
        attribute.strip("'"): "str" if opening == "{" else "float64"
        for attribute, opening in ARFF_ATTRIBUTE.findall(header)
    }
    frame = pd.read_csv(
        io.StringIO(rows),
        names=list(dtypes),
        dtype=dtypes,
        quotechar="'",
        comment="%",
        skipinitialspace=True,
        na_values="?",
        keep_default_na=False,
    )
    return frame.iloc[:, :-1], frame.iloc[:, -1]


def _from_r(package: str, name: str, target: str, drop: tuple[str, ...] = ()) -> Dataset:
    script = f'data({name}, package = "{package}"); write.csv({name}, row.names = FALSE)'
    text = output_of([rscript(), "-e", script])
    frame = pd.read_csv(io.StringIO(text), na_values="NA", keep_default_na=False)
    return frame.drop(columns=[target, *drop]), frame[target].astype(str)


_modeldata = partial(_from_r, "modeldata")


def _abalone() -> Dataset:
    frame, rings = _public("abalone.data", target=8)
    ages = pd.cut(rings.astype(int), [0, 8, 10, np.inf], labels=["Young", "Middle-Aged", "Old"])
    return frame, ages.astype(str)


def _adult() -> Dataset:
    frame, labels = _public("adult.data", "adult.test", target=14, comment="|")
    return frame, labels.str.removesuffix(".")  # only the test file has full stops


def _supermarket() -> Dataset:
    frame, labels = _weka_example("supermarket")
    return frame.fillna("f"), labels  # the file marks "not bought" as missing


LOADERS: dict[str, Callable[[], Dataset]] = {
    "abalone": _abalone,
    "adult": _adult,
    "bank": partial(_public, "bank.csv", target="y", header=0, sep=";"),
    "breast-ljubljana": partial(_weka_example, "breast-cancer"),
    "breast-wisconsin": partial(_public, "breast-cancer-wisconsin.data", target=10, drop=(0,)),
    "car": partial(_public, "car.data", target=6),
    "credit-german": partial(_weka_example, "credit-g"),
    "diabetes": partial(_weka_example, "diabetes"),
    "glass": partial(_public, "glass.data", target=10, drop=(0,)),
    "ionosphere": partial(_weka_example, "ionosphere"),
    "iris": partial(_public, "iris.data", target=4),
    "labor": partial(_weka_example, "labor"),
    "letter": partial(_public, "letter-recognition.data", target=0),
    "mushroom": partial(_public, "agaricus-lepiota.data", target=0),
    "nursery": partial(_public, "nursery.data", target=8),
    "penguins": partial(_public, "penguins.csv", target="species", header=0),
    "segmentation": partial(
        _public, "segmentation.data", "segmentation.test", target=0, skiprows=5
    ),
    "soybean": partial(_weka_example, "soybean"),
    "supermarket": _supermarket,
    "tic-tac-toe": partial(_public, "tic-tac-toe.data", target=9),
    "titanic": partial(
        _public,
        "titanic.csv",
        target="Survived",
        drop=("PassengerId", "Name", "Ticket", "Cabin"),
        header=0,
    ),
    "unbalanced": partial(_weka_example, "unbalanced"),
    "voting": partial(_public, "house-votes-84.data", target=0),
    "wine-red": partial(_public, "winequality-red.csv", target="quality", header=0, sep=";"),
}

# These had no part in the design of any recipe.
FURTHER: dict[str, Callable[[], Dataset]] = {
    "ad_data": partial(_modeldata, "ad_data", "Class"),
    "attrition": partial(_modeldata, "attrition", "Attrition"),
    "cells": partial(_modeldata, "cells", "class", drop=("case",)),
    "credit_data": partial(_modeldata, "credit_data", "Status"),
    "hpc_data": partial(_modeldata, "hpc_data", "class"),
    "lending_club": partial(_modeldata, "lending_club", "Class"),
    "mlc_churn": partial(_modeldata, "mlc_churn", "churn"),
    "scat": partial(_modeldata, "scat", "Species"),
    "stackoverflow": partial(_modeldata, "stackoverflow", "Remote"),
    "two_class_dat": partial(_modeldata, "two_class_dat", "Class"),
    "wa_churn": partial(_modeldata, "wa_churn", "churn"),
}

REGRESSION: dict[str, Callable[[], Dataset]] = {
    "abalone": partial(_public, "abalone.data", target=8),
    "airquality": partial(_from_r, "datasets", "airquality", "Ozone"),
    "ames": partial(_modeldata, "ames", "Sale_Price"),
    "biomass": partial(_modeldata, "biomass", "HHV", drop=("sample", "dataset")),
    "car_prices": partial(_modeldata, "car_prices", "Price"),
    "chem_proc_yield": partial(_modeldata, "chem_proc_yield", "yield"),
    "Chicago": partial(_modeldata, "Chicago", "ridership", drop=("date",)),
    "concrete": partial(_modeldata, "concrete", "compressive_strength"),
    "cpus": partial(_from_r, "MASS", "cpus", "perf", drop=("name", "estperf")),
    "deliveries": partial(_modeldata, "deliveries", "time_to_delivery"),
    "diabetes": partial(load_diabetes, return_X_y=True, as_frame=True),
    "hotel_rates": partial(_modeldata, "hotel_rates", "avg_price_per_room", drop=("arrival_date",)),
    "meats": partial(_modeldata, "meats", "fat", drop=("water", "protein")),
    "Ozone": partial(_from_r, "mlbench", "Ozone", "V4"),
    "penguins": partial(_public, "penguins.csv", target="body_mass_g", header=0),
    "quakes": partial(_from_r, "datasets", "quakes", "mag"),
    "Sacramento": partial(_modeldata, "Sacramento", "price"),
    "Servo": partial(_from_r, "mlbench", "Servo", "Class"),
    "solder": partial(_from_r, "rpart", "solder", "skips"),
    "wine-red": partial(_public, "winequality-red.csv", target="quality", header=0, sep=";"),
}


def load_numbers(name: str) -> Dataset:
    """A regression dataset, without the rows that have no target."""
    frame, target = REGRESSION[name]()
    numbers = target.astype(float)
    return frame[numbers.notna()].reset_index(drop=True), numbers.dropna().reset_index(drop=True)


def regression_halves() -> dict[str, list[str]]:
    """They are sorted by rows, and go to each half in turn."""
    names = sorted(REGRESSION, key=lambda name: len(load_numbers(name)[1]))
    return {"design": names[::2], "held-out": names[1::2]}


def load(name: str) -> Dataset:
    """The attributes, as numbers or strings with NaN for no value, and the labels as strings."""
    return (LOADERS | FURTHER)[name]()


def kind(frame: pd.DataFrame) -> str:
    n_numeric = frame.select_dtypes("number").shape[1]
    return {0: "categorical", frame.shape[1]: "numeric"}.get(n_numeric, "mixed")


def halves() -> dict[str, list[str]]:
    """The datasets that `accurate` was designed on, and those held out to judge it.

    They are sorted by kind and then rows, and go to each half in turn, so no result has a say.
    """
    frames = {name: load(name)[0] for name in LOADERS}
    names = sorted(frames, key=lambda name: (kind(frames[name]), len(frames[name])))
    return {"design": names[::2], "held-out": names[1::2]}
