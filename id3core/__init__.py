"""Study and use a single decision tree."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from id3core.errors import InputError
    from id3core.estimator.classifier import ID3Classifier, TreeClassifier
    from id3core.estimator.discretiser import Discretiser
    from id3core.estimator.regressor import TreeRegressor
    from id3core.model.measures import entropy, gain_ratio, gini, information_gain
    from id3core.model.unseen import UnseenValueWarning

__version__ = "0.1.0"
__all__ = [
    "Discretiser",
    "ID3Classifier",
    "InputError",
    "TreeClassifier",
    "TreeRegressor",
    "UnseenValueWarning",
    "entropy",
    "gain_ratio",
    "gini",
    "information_gain",
]

_HOMES = {
    "Discretiser": "estimator.discretiser",
    "ID3Classifier": "estimator.classifier",
    "InputError": "errors",
    "UnseenValueWarning": "model.unseen",
    "TreeClassifier": "estimator.classifier",
    "TreeRegressor": "estimator.regressor",
}


def __getattr__(name: str) -> Any:
    """Import on first use: every workflow job pays for what `import id3core` loads."""
    if name not in __all__:
        raise AttributeError(f"module 'id3core' has no attribute '{name}'")
    return getattr(import_module(f"id3core.{_HOMES.get(name, 'model.measures')}"), name)


def __dir__() -> list[str]:
    return __all__
