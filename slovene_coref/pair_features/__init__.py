"""The features of `linear_pair_scorer`."""
