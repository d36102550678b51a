"""A fitted estimator's exports and its model file."""

from typing import Any

from sklearn.utils.validation import check_is_fitted

from id3core.export import export
from id3core.export.picture import save_picture
from id3core.files import StrPath
from id3core.model.file import save_model
from id3core.model.model import Model
from id3core.table.spec import Value


class ExportsMixin:
    model_: Model

    def export(
        self,
        format: str = "text",
        *,
        max_depth: int | None = None,
        dialect: str | None = None,
        probability: Value | None = None,
        probabilities: bool = False,
    ) -> str:
        """The tree as "text", "rules", "steps", "svg", "dot", "sql" or "python"."""
        check_is_fitted(self)
        return export(
            self.model_,
            format,
            max_depth=max_depth,
            dialect=dialect,
            probability=probability,
            probabilities=probabilities,
        )

    def to_text(self, max_depth: int | None = None) -> str:
        return self.export("text", max_depth=max_depth)

    def to_rules(self, probabilities: bool = False) -> str:
        return self.export("rules", probabilities=probabilities)

    def to_steps(self, max_depth: int | None = None) -> str:
        return self.export("steps", max_depth=max_depth)

    def to_svg(self, max_depth: int | None = None) -> str:
        return self.export("svg", max_depth=max_depth)

    def to_dot(self, max_depth: int | None = None) -> str:
        return self.export("dot", max_depth=max_depth)

    def to_sql(self, dialect: str | None = None, probability: Value | None = None) -> str:
        """An expression for the prediction, or for the probability of the class that is named.

        `dialect` is "sqlite", "postgresql", "duckdb" or "mysql"; None suits the first three.
        """
        return self.export("sql", dialect=dialect, probability=probability)

    def to_python(self) -> str:
        return self.export("python")

    def save_picture(self, path: StrPath, max_depth: int | None = None) -> None:
        """Write an .svg or a .png."""
        check_is_fitted(self)
        save_picture(self.model_, path, max_depth)

    def save(self, path: StrPath) -> None:
        """Write a model file, for `load` or the command line."""
        check_is_fitted(self)
        save_model(self.model_, path)

    def _repr_mimebundle_(self, **options: Any) -> dict[str, str]:
        """In a notebook a fitted tree draws itself."""
        if not hasattr(self, "model_"):
            return super()._repr_mimebundle_(**options)  # type: ignore[misc]
        picture = self.to_svg()
        # Without HTML here, a notebook would prefer scikit-learn's diagram of the parameters.
        return {"text/plain": repr(self), "image/svg+xml": picture, "text/html": picture}
