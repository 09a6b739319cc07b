"""Parts of speech, morphology and heads, from whatever tags a corpus has."""

from collections.abc import Sequence

from slovene_coref.document import ROOT, Document, Mention, Node, Tags, Word
from slovene_coref.formats import multext_east

# By the start of a tag. Penn's tags are in capitals, and MULTEXT-East's have only one.
_PENN = {
    "NNP": "PROPN", "NN": "NOUN", "PRP": "PRON", "WP": "PRON", "VB": "VERB", "JJ": "ADJ",
    "DT": "DET", "CD": "NUM", "RB": "ADV", "IN": "ADP", "CC": "CCONJ",
}  # fmt: skip
_MULTEXT_EAST = {
    "Np": "PROPN", "N": "NOUN", "P": "PRON", "Va": "AUX", "V": "VERB", "A": "ADJ", "M": "NUM",
    "R": "ADV", "S": "ADP", "Cs": "SCONJ", "C": "CCONJ", "Q": "PART", "I": "INTJ", "Z": "PUNCT",
}  # fmt: skip
_NOMINAL = ("NOUN", "PROPN", "PRON")


def part_of_speech(tags: Tags) -> str | None:
    """The Universal Dependencies tag, or None if the word has no tag."""
    if tags.upos or not tags.xpos:
        return tags.upos
    if tags.xpos in (*_MULTEXT_EAST.values(), "DET"):  # CoNLL-2012 has one column for any tag
        return tags.xpos
    tag = multext_east.in_english(tags.xpos)
    table = _PENN if tag[1:2].isupper() else _MULTEXT_EAST
    return next((upos for start, upos in table.items() if tag.startswith(start)), "X")


def morphology(tags: Tags) -> dict[str, str]:
    """A word's Universal Dependencies features, or what its MULTEXT-East tag says of them."""
    if tags.feats:
        return dict(feature.partition("=")[::2] for feature in tags.feats.split("|"))
    return multext_east.features(tags.xpos or "")


def is_nominative(tags: Tags) -> bool:
    return morphology(tags).get("Case") == "Nom"


def head_of(mention: Mention, document: Document) -> Node:
    """The annotated head, or the highest word in the parse, or the first noun or pronoun.

    Failing all three it is the first word, as in CorefUD's own tools.
    """
    if mention.head is not None:
        return mention.head
    if not (indices := mention.words):
        return mention.zeros[0] if mention.zeros else mention.word_start
    words = document.words

    def rank(index: int) -> tuple[bool, int, bool]:
        upos = part_of_speech(words[index].tags)
        return upos == "PUNCT", _depth(index, words), upos not in _NOMINAL

    return min(indices, key=rank)


def _depth(index: int, words: Sequence[Word]) -> int:
    seen = set()  # a faulty parse may have a cycle
    while (
        (parent := words[index].tags.parent) is not None and parent != ROOT and parent not in seen
    ):
        seen.add(index := parent)
    return len(seen)
