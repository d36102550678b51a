"""Fit a file at the command line, and predict it through each other door as a user loads it."""

import csv
import warnings
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from id3core import ID3Classifier
from id3core.cli import main
from id3core.model.file import load_model
from tests.export.models import run_python


@dataclass
class Trained:
    table: Path
    model_file: Path
    delimiter: str = ","

    @property
    def model(self):
        return load_model(self.model_file)

    def rows(self):
        with self.table.open(newline="", encoding="utf-8") as file:
            return list(csv.DictReader(file, delimiter=self.delimiter))

    def scored(self, *flags):
        output = self.model_file.with_name("scored.csv")
        assert (
            main(["predict", *map(str, (self.model_file, self.table, "-o", output)), *flags]) == 0
        )
        return pd.read_csv(output, dtype=str, keep_default_na=False)

    def predict(self):
        return self.scored()["prediction"].tolist()

    def probabilities(self):
        """By row and class."""
        return self.scored("--probabilities").filter(like="probability_").map(float).to_numpy()

    def python(self):
        return run_python(self.model, self.rows())

    def estimator(self, kind=ID3Classifier, **reading):
        frame = pd.read_csv(self.table, sep=self.delimiter, **reading)
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "NaN in")
            return kind.load(self.model_file).predict(frame).tolist()

    def sql(self, database, probability=None):
        rows = self.rows()
        database.load(list(rows[0]), [list(row.values()) for row in rows])
        return database.predictions(self.model, probability)

    def with_table(self, text):
        later = self.table.with_name("later.csv")
        later.write_bytes(text.encode())
        return Trained(later, self.model_file, self.delimiter)


def train(folder, text, *flags, delimiter=","):
    """The target is y, and the preset is id3 unless the flags name another."""
    trained = Trained(folder / "table.csv", folder / "model.json", delimiter)
    trained.table.write_bytes(text.encode() if isinstance(text, str) else text)
    command = ["fit", trained.table, "--target", "y", "--no-cv", "-o", trained.model_file]
    assert main([*map(str, (*command, "--preset", "id3", *flags))]) == 0
    return trained


def table_of(cells, labels, header="x,y"):
    rows = (f'"{cell}",{label}\n' for cell, label in zip(cells, labels, strict=True))
    return f"{header}\n{''.join(rows)}"
