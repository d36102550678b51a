"""The scikit-learn adapters. Nothing else in the package imports scikit-learn."""
