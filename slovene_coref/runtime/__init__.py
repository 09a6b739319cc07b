"""Resolving text with an exported model, without torch."""
