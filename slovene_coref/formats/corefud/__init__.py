"""CorefUD: CoNLL-U with the mentions as brackets in `Entity=`.

A chain keeps its id in `attributes["id"]`, and the ids of its split antecedents in
`attributes["includes"]`. The fields of a bracket after the head go to `Mention.attributes`.
"""

from slovene_coref.formats.corefud.reader import read
from slovene_coref.formats.corefud.writer import write

__all__ = ["SUFFIXES", "read", "write"]

SUFFIXES = (".conllu",)
