from sklearn.utils.estimator_checks import parametrize_with_checks

from id3core import Discretiser, ID3Classifier, TreeClassifier, TreeRegressor


def expected_failures(estimator):
    if getattr(estimator, "preset", None) or getattr(estimator, "pruning", None):
        reason = "inner splits and min_samples_leaf go by rows, and a repeated row is more rows"
        return {"check_sample_weight_equivalence_on_dense_data": reason}
    return {}


@parametrize_with_checks(
    [
        ID3Classifier(),
        TreeClassifier(),
        TreeClassifier(preset="accurate", tune_for="log_loss"),
        ID3Classifier(numeric="threshold", splits="binary", criterion="gini"),
        ID3Classifier(pruning="reduced_error"),
        *(ID3Classifier(preset=preset) for preset in ("c45", "cart", "accurate")),
        TreeRegressor(),
        *(TreeRegressor(preset=preset) for preset in ("cart", "accurate")),
        Discretiser(),
        Discretiser("mdl"),
    ],
    expected_failed_checks=expected_failures,
)
def test_scikit_learn_conventions(estimator, check):
    check(estimator)
