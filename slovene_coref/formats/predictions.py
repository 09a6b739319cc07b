"""Published predictions: each document's id and its chains as ranges of words, with no text.

A mention that begins or ends inside a word has a fraction there, as in `[3, 3.5]`.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TextIO

import msgspec

from slovene_coref.document import Chain, Document, Mention, Source, Word
from slovene_coref.errors import InputError, located
from slovene_coref.formats import jsonl
from slovene_coref.formats.files import InputFile
from slovene_coref.formats.mention_budget import MentionBudget

SUFFIXES = jsonl.SUFFIXES


class _Record(msgspec.Struct):
    id: str | int
    clusters: list[list[tuple[float, float]]]


@dataclass(frozen=True)
class Prediction:
    id: str
    clusters: list[list[tuple[float, float]]]
    source: Source

    def on(self, key: Document) -> Document:
        """The key's text and words with the predicted chains."""
        budget = MentionBudget(key)
        with located(self.source.file, self.source.line):
            return key.with_chains(
                Chain(tuple(budget(_mention(key, *span)) for span in spans))
                for spans in self.clusters
            )


def read(file: InputFile) -> Iterator[Prediction]:
    for number, line in file.lines():
        if line.strip():
            try:
                record = msgspec.json.decode(line, type=_Record)
            except (msgspec.DecodeError, RecursionError) as error:
                reason = f"expected an 'id' and 'clusters' of word ranges: {error}"
                raise InputError(reason, file.name, number) from None
            source = Source("predictions", file.name, number)
            yield Prediction(str(record.id), record.clusters, source)


def write(documents: Iterable[Document], stream: TextIO) -> None:
    for document in documents:
        if not document.annotated:
            raise document.error("has no chains to write")
        clusters = [[_range(document, m) for m in chain.mentions] for chain in document.chains]
        stream.write(jsonl.dump({"id": document.id, "clusters": clusters}))


def _range(document: Document, mention: Mention) -> tuple[float, float]:
    first, last = mention.word_start, mention.word_end - 1
    if not document.cuts_a_word(mention):
        return first, last + 1
    words = document.words
    return _position(first, words[first], mention.start), _position(last, words[last], mention.end)


def _position(index: int, word: Word, offset: int) -> float:
    if not word.start < offset < word.end:
        return index + (offset > word.start)
    return round(index + (offset - word.start) / (word.end - word.start), 7)


def _mention(key: Document, start: float, end: float) -> Mention:
    if not 0 <= start <= end <= len(key.words):
        raise InputError(
            f"words {start:g} to {end:g} are not in document {key.id!r}, "
            f"which has {len(key.words)} in the key"
        )
    if start < end and start.is_integer() and end.is_integer():
        return key.mention_of_words(int(start), int(end))
    if start < end:
        first, last = _offset(key, start, int(start)), _offset(key, end, math.ceil(end) - 1)
        if first < last:
            mention = Mention(first, last, int(start), math.ceil(end), key.text[first:last])
            if key.cuts_a_word(mention):
                return mention
    # No characters stand for it, so it is an empty mention, which matches none.
    offset = key.words[int(start) - 1].end if start >= 1 else 0
    return Mention(offset, offset, int(start), int(start), "")


def _offset(key: Document, position: float, index: int) -> int:
    word = key.words[index]
    return word.start + round((position - index) * (word.end - word.start))
