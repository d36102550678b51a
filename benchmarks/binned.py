"""Compare `accurate` with binned and with exact thresholds, on the larger real tables.

python -m benchmarks.binned
"""

import numpy as np
from sklearn.model_selection import KFold, cross_validate

from benchmarks.datasets import load, load_numbers
from id3core import TreeClassifier, TreeRegressor

FOLDS = KFold(5, shuffle=True, random_state=0)
WITH_CLASSES = ("adult", "bank", "abalone", "segmentation", "wine-red")
WITH_NUMBERS = ("hotel_rates", "deliveries", "Chicago", "ames", "concrete")


def main() -> None:
    print("| accuracy or R² (leaves) | exact | binned |\n| --- | --: | --: |")
    for name in (*WITH_CLASSES, *WITH_NUMBERS):
        has_classes, cells = name in WITH_CLASSES, []
        table = load(name) if has_classes else load_numbers(name)
        for search in ("exact", "binned"):
            tree = (TreeClassifier if has_classes else TreeRegressor)(threshold_search=search)
            folds = cross_validate(tree, *table, cv=FOLDS, return_estimator=True)
            leaves = np.mean([each.get_n_leaves() for each in folds["estimator"]])
            cells.append(f"{folds['test_score'].mean():.3f} ({leaves:.0f})")
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
