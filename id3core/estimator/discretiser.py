"""The learner's bins as a scikit-learn transformer."""

from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, OneToOneFeatureMixin, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from id3core.errors import InputError
from id3core.estimator import inputs
from id3core.model.encoder import fit_attributes
from id3core.model.options import resolve_options
from id3core.table.intervals import bin_names
from id3core.table.table import MISSING, Column, Table

METHODS = ("quantile", "uniform", "mdl")


class Discretiser(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):
    """Cut each numeric or date column into bins. Other columns and missing values pass through.

    Parameters
    ----------
    numeric : "quantile", "uniform" or "mdl"; the last needs `y`
    bins : how many quantile or uniform bins; ties can leave fewer, and none is empty
    intervals : give readable intervals, as ordered categories, instead of bin numbers from 0

    Attributes
    ----------
    bin_edges_ : for each column, its inner edges (closed on the right), or None if it is not cut
    """

    def __init__(
        self, numeric: str = "quantile", *, bins: int = 4, intervals: bool = False
    ) -> None:
        self.numeric = numeric
        self.bins = bins
        self.intervals = intervals

    @inputs.all_or_nothing
    def fit(self, X: Any, y: Any = None) -> Self:
        if self.numeric not in METHODS:
            raise InputError(f"numeric is {self.numeric!r}, but must be one of {METHODS}.")
        options = resolve_options({"numeric": self.numeric, "bins": self.bins})
        columns = inputs.training_columns(self, X, threads=1)
        target = Column.categorical("", np.zeros(len(columns[0].data), np.int8), ())
        if self.numeric == "mdl":
            target, _ = inputs.target_column(y, len(target.data))
        self.attributes_ = fit_attributes(Table(target, columns), options)
        self.bin_edges_ = [attribute.edges for attribute in self.attributes_]
        return self

    def transform(self, X: Any) -> pd.DataFrame | np.ndarray:
        """A DataFrame for a DataFrame, and otherwise an array."""
        check_is_fitted(self)
        frame, wanted = inputs.as_frame(X, self), range(len(self.attributes_))
        columns = inputs.matching_columns(self, frame, self.attributes_, wanted, threads=1)
        result: dict[str, Any] = {}
        for index, (attribute, column) in enumerate(zip(self.attributes_, columns, strict=True)):
            if attribute.edges is None:
                given = frame[column.name] if column.name in frame else frame.iloc[:, index]
                result[column.name] = given.array
            elif self.intervals:
                names = bin_names(attribute.edges, attribute.kind)
                positions = attribute.encode(column.data)
                result[column.name] = pd.Categorical.from_codes(positions, names, ordered=True)
            else:
                positions = attribute.encode(column.data)
                result[column.name] = np.where(positions == MISSING, np.nan, positions)
        binned = pd.DataFrame(result, index=frame.index)
        return binned if hasattr(X, "columns") else binned.to_numpy()

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = True
        tags.target_tags.required = self.numeric == "mdl"
        return tags
