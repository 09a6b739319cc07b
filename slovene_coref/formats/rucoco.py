"""RuCoCo: one JSON object a file, with a text and each entity's ranges of characters."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import Any

import msgspec

from slovene_coref.document import Chain, Document, Span, Word
from slovene_coref.errors import InputError, located
from slovene_coref.formats.files import InputFile
from slovene_coref.formats.mention_budget import MentionBudget
from slovene_coref.text.segmentation import segment

SUFFIXES = (".json",)


class _Record(msgspec.Struct):
    text: str
    entities: list[list[Span]]
    includes: list[list[int]] = []  # for each entity, those that it is made of


def read(file: InputFile) -> Iterator[Document]:
    with located(file.name, 1):
        try:
            record = msgspec.json.decode(file.read_text(), type=_Record)
        except (msgspec.DecodeError, RecursionError) as error:
            reason = f"this is neither RuCoCo's JSON nor one document on each line: {error}"
            raise InputError(reason) from None
        edges = sorted({edge for entity in record.entities for span in entity for edge in span})
        document = _cut_words(segment(record.text, file.stem), edges)
        budget = MentionBudget(document)
        chains = [
            Chain(tuple(budget(document.mention_of_characters(*s)) for s in spans), attributes=more)
            for spans, more in zip(record.entities, _attributes(record), strict=True)
            if spans
        ]
    yield document.with_chains(chains)


def _cut_words(document: Document, edges: list[int]) -> Document:
    """The corpus has no words of its own, so ours give way where a mention ends inside one."""
    pieces = []
    for _, start, end, _ in document.words:
        cuts = [start, *edges[bisect_right(edges, start) : bisect_left(edges, end)], end]
        pieces.append([Word(document.text[a:b], a, b) for a, b in pairwise(cuts)])
    moved = list(accumulate(map(len, pieces), initial=0))
    return replace(
        document,
        words=tuple(word for piece in pieces for word in piece),
        sentences=tuple((moved[start], moved[end]) for start, end in document.sentences),
    )


def _attributes(record: _Record) -> list[dict[str, Any]]:
    attributes: list[dict[str, Any]] = [{} for _ in record.entities]
    for whole, parts in enumerate(record.includes):
        for index in [whole, *parts] if parts else ():
            if not 0 <= index < len(attributes):
                raise InputError(f"'includes' names entity {index} of {len(attributes)}")
            attributes[index]["id"] = f"e{index}"
        if parts:
            attributes[whole]["includes"] = [f"e{part}" for part in parts]
    return attributes
