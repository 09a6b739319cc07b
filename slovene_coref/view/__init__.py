"""Chains for people to look at: as a web page, as text, and as plots."""
