"""Token embedders, each beside its indexer."""
