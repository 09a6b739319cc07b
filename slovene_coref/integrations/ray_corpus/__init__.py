"""Resolving a corpus on Ray Data, from files to a folder of shards."""
