"""WebAnno TSV 3, which INCEpTION imports and exports, and in which SentiCoref is published.

A file is one document. Offsets count UTF-16 code units, as Java does.
"""

from slovene_coref.formats.webanno.reader import read
from slovene_coref.formats.webanno.writer import write

__all__ = ["SUFFIXES", "read", "write"]

SUFFIXES = (".tsv",)
