"""Lemmas and tags for text that has none."""
