"""Classifiers and regressors with scikit-learn's interface, as learners of a study."""
