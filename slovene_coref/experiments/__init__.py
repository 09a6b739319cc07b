"""Whole experiments: training, predicting and cross-validating."""
