"""What a network reads of a document, and the way back from there to mentions."""

import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, Self

import regex

from slovene_coref.document import Document, Mention, Span

# "words": one token a word. "senticoref": the way that corpus is written, see `_respell`.
TokenStyle = Literal["words", "senticoref"]

SENTENCE_ENDS = frozenset(".!?")

_PART = regex.compile(r"[\p{L}\p{N}](?:[\p{L}\p{N}\p{M}\p{Cf}]|(?<=\d)[.,](?=\d))*|\S")
_INVISIBLE = regex.compile(r"[\p{Cc}\p{Cf}\p{Cs}]")
_UNREAD = regex.compile(r"[\p{Quotation_Mark}`´\p{So}\p{Sk}\p{C}\p{M}]")
_DASH = regex.compile(r"\p{Dash}")
_STAND_INS = {";": ",", "…": "."}  # marks that SentiCoref lacks


@dataclass(frozen=True, slots=True)
class Tokens:
    """A document's tokens, each with its characters and the word that it comes from."""

    document: Document
    forms: tuple[str, ...]
    starts: tuple[int, ...]
    ends: tuple[int, ...]
    word_indices: tuple[int, ...]

    @classmethod
    def of(cls, document: Document, style: TokenStyle = "words") -> Self:
        rows = list(_whole_words(document) if style == "words" else _respell(document))
        if document.words and not rows:  # a mention must find a token, even among bare emoji
            rows = list(_whole_words(document))
        forms, starts, ends, word_indices = zip(*rows, strict=True) if rows else ((), (), (), ())
        return cls(document, forms, starts, ends, word_indices)

    def __len__(self) -> int:
        return len(self.forms)

    def of_document(self, document: Document) -> Self:
        """The same tokens, for a copy of the document that differs in its mentions or chains."""
        return replace(self, document=document)

    def gold_chain_ids(self) -> dict[Span, int]:
        """The chain of each annotated span, in text order."""
        chains = enumerate(self.document.chains)
        return dict(sorted((self.span_of(m), id) for id, chain in chains for m in chain.mentions))

    def span_of(self, mention: Mention) -> Span:
        """The tokens that a mention touches, or the nearest one if it touches none."""
        start = bisect_right(self.ends, mention.start)
        end = bisect_left(self.starts, mention.end)
        if start < end:
            return start, end
        nearest = min(bisect_left(self.word_indices, mention.word_start), len(self) - 1)
        return nearest, nearest + 1

    def mention_of(self, start: int, end: int) -> Mention:
        first, last = self.starts[start], self.ends[end - 1]
        word_start, word_end = self.word_indices[start], self.word_indices[end - 1] + 1
        return Mention(first, last, word_start, word_end, self.document.text[first:last])


def _whole_words(document: Document) -> Iterator[tuple[str, int, int, int]]:
    for index, word in enumerate(document.words):
        yield _clean(word.text).strip(), word.start, word.end, index


def _respell(document: Document) -> Iterator[tuple[str, int, int, int]]:
    """Write any text as SentiCoref would, so that typography cannot change a result.

    Punctuation stands apart and is not repeated, quotation marks and emoji are left out, and a
    headline ends in a full stop, which covers no characters.
    """
    previous = "."
    for sentence_start, sentence_end in document.sentences:
        for index in range(sentence_start, sentence_end):
            word = document.words[index]
            as_written = len(word.text) == word.end - word.start  # "nanj" is "na" and "njega"
            for form, start, end in _parts(word.text):
                if form != previous or form[0].isalnum():
                    start, end = (word.start + start, word.start + end) if as_written else word[1:3]
                    yield form, start, end, index
                    previous = form
        if previous[0].isalnum() and sentence_end < len(document.words):
            yield ".", word.end, word.end, index
            previous = "."


@lru_cache(maxsize=1 << 16)
def _parts(word: str) -> tuple[tuple[str, int, int], ...]:
    parts = []
    for match in _PART.finditer(word):
        part = match.group()
        if not _UNREAD.match(part):
            form = "-" if _DASH.match(part) else _STAND_INS.get(part) or _clean(part)
            parts.append((form, match.start(), match.end()))
    return tuple(parts)


def _clean(form: str) -> str:
    return unicodedata.normalize("NFKC", _INVISIBLE.sub("", form))
