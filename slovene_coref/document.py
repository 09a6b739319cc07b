"""The one data model. Every range is half-open, and offsets count code points of the text."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, pairwise
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple, Self

from slovene_coref.errors import InputError

Span = tuple[int, int]

ROOT = -1


class Tags(NamedTuple):
    """What a corpus or a tagger says about a word."""

    lemma: str | None = None
    upos: str | None = None
    xpos: str | None = None
    feats: str | None = None
    name_type: str | None = None  # "PER", "ORG" or "LOC" if the word is part of a name
    parent: int | None = None  # the word that it depends on, by its place in the document, or ROOT


class Word(NamedTuple):
    text: str
    start: int
    end: int
    tags: Tags = Tags()


@dataclass(frozen=True, order=True, slots=True)
class Zero:
    """A word that is understood but not written, such as a dropped subject: an empty node."""

    word: int  # how many words of the document come before it
    opens_sentence: bool = False  # tells the start of a sentence from the end of the one before
    rank: int = 1  # among the zeros in one place
    deps: str = field(default="", compare=False)  # as in CoNLL-U: "9:nsubj"


Node = int | Zero  # a word, by its place in the document, or a zero


@dataclass(frozen=True, order=True, slots=True)
class Mention:
    """A stretch of text and the words that it touches. Mentions sort in text order.

    A discontinuous mention has `gaps`, and one made of `zeros` alone has no characters or words.
    """

    start: int
    end: int
    word_start: int
    word_end: int
    text: str = field(compare=False)
    confidence: float | None = field(default=None, compare=False)
    head: Node | None = field(default=None, compare=False)
    gaps: tuple[Span, ...] = ()  # ranges of words that are no part of it
    zeros: tuple[Zero, ...] = ()
    attributes: Mapping[str, str] | None = field(default=None, compare=False)

    @property
    def words(self) -> Sequence[int]:
        words = range(self.word_start, self.word_end)
        if not self.gaps:
            return words
        return [word for word in words if not any(a <= word < b for a, b in self.gaps)]

    @property
    def nodes(self) -> set[Node]:
        return {*self.words, *self.zeros}


@dataclass(frozen=True, slots=True)
class Chain:
    """The mentions of one entity, in text order."""

    mentions: tuple[Mention, ...]
    name: str | None = None
    type: str | None = None
    attributes: Mapping[str, Any] = field(default_factory=dict, hash=False)

    def __post_init__(self) -> None:
        if not self.mentions:
            raise InputError("a chain has no mentions")
        object.__setattr__(self, "mentions", tuple(sorted(self.mentions)))


@dataclass(frozen=True, slots=True)
class Source:
    """Where a document was read, and what else its file says about it."""

    format: str
    file: str
    line: int | None = None
    lines: tuple[str, ...] = field(default=(), repr=False)  # for a writer of the same format
    unread: tuple[str, ...] = ()  # names of annotation that the document does not hold


@dataclass(frozen=True, slots=True)
class Document:
    """An untouched text with its words, sentences and chains.

    `annotated` tells a document that has no chains from one whose chains are not known yet.
    `given_mentions`, where set, are the mentions that a model must link, and no others.
    `extra` holds whatever else came with the document, to be handed back on output.
    """

    id: str
    text: str
    words: tuple[Word, ...]
    sentences: tuple[Span, ...]  # ranges of words
    chains: tuple[Chain, ...] = ()
    annotated: bool = False
    given_mentions: tuple[Mention, ...] | None = None
    extra: Mapping[str, Any] = field(default_factory=dict, hash=False)
    source: Source | None = field(default=None, compare=False)

    @classmethod
    def from_sentences(
        cls, sentences: Sequence[Sequence[str]], text: str | None = None, id: str = ""
    ) -> Self:
        """Locate the words in `text`, which defaults to the words with a space between them."""
        forms = [form for sentence in sentences for form in sentence]
        if text is None:
            text = " ".join(forms)
        words, position = [], 0
        for index, form in enumerate(forms):
            start = text.find(form, position)
            if start < 0:
                raise InputError(f"word {index}, {form!r}, is not in the text after {position}")
            position = start + len(form)
            words.append(Word(form, start, position))
        bounds = accumulate((len(sentence) for sentence in sentences if sentence), initial=0)
        return cls(id, text, tuple(words), tuple(pairwise(bounds)))

    @property
    def mentions(self) -> list[Mention]:
        """The mentions of all chains, each once, in text order."""
        return sorted({mention for chain in self.chains for mention in chain.mentions})

    def mention_of_words(self, word_start: int, word_end: int) -> Mention:
        if not 0 <= word_start < word_end <= len(self.words):
            raise InputError(
                f"words {word_start} to {word_end} are no mention in a document of "
                f"{len(self.words)} words"
            )
        start, end = self.words[word_start].start, self.words[word_end - 1].end
        return Mention(start, end, word_start, word_end, self.text[start:end])

    def mention_of_characters(self, start: int, end: int) -> Mention:
        """The mention `text[start:end]`, which may begin or end inside a word."""
        if not 0 <= start < end <= len(self.text):
            raise InputError(
                f"characters {start} to {end} are no mention in a text of {len(self.text)}"
            )
        word_start = bisect_right(self.words, start, key=attrgetter("end"))
        word_end = bisect_left(self.words, end, key=attrgetter("start"))
        if word_start >= word_end:
            raise InputError(f"characters {start} to {end} touch no word")
        return Mention(start, end, word_start, word_end, self.text[start:end])

    def mention_of_zeros(self, zeros: Sequence[Zero]) -> Mention:
        word = zeros[0].word
        if not (self.words and 0 <= word <= len(self.words) - zeros[0].opens_sentence):
            raise InputError(f"a zero after {word} words is not in a text of {len(self.words)}")
        leads = zeros[0].opens_sentence or word == 0
        offset = self.words[word].start if leads else self.words[word - 1].end
        return Mention(offset, offset, word, word, "", zeros=tuple(zeros))

    def cuts_a_word(self, mention: Mention) -> bool:
        return mention.word_start < mention.word_end and (
            mention.start > self.words[mention.word_start].start
            or mention.end < self.words[mention.word_end - 1].end
        )

    def sentence_of(self, node: Node) -> int:
        word = node if isinstance(node, int) else max(node.word - (not node.opens_sentence), 0)
        return bisect_right(self.sentences, word, key=itemgetter(0)) - 1

    def error(self, reason: str) -> InputError:
        """An error that points to this document in its file."""
        file, line = (self.source.file, self.source.line) if self.source else (None, None)
        return InputError(f"document {self.id!r} {reason}", file, line)

    def with_chains(self, chains: Iterable[Chain]) -> Self:
        """A copy with these chains, in the order of their first mentions."""
        ordered = tuple(sorted(chains, key=lambda chain: chain.mentions[0]))
        return replace(self, chains=ordered, annotated=True)

    def without_chains(self) -> Self:
        return replace(self, chains=(), annotated=False)

    def with_given_mentions(self, mentions: Iterable[Mention] | None = None) -> Self:
        """A copy that asks a model to link these mentions: by default, the document's own."""
        if mentions is None:
            if self.given_mentions is not None:
                return self
            if not self.annotated:
                raise InputError(f"document {self.id!r} has no mentions: give 'mentions'")
            mentions = self.mentions
        # Text order, so that the order they came in says nothing about their chains.
        bare = {replace(mention, confidence=None) for mention in mentions}
        return replace(self, given_mentions=tuple(sorted(bare)))

    def resolved_text(self) -> str:
        """The text, with `[the chain's name]` after each mention that does not say it."""
        from slovene_coref.formats.resolved_text import with_names  # it is built on this module

        return with_names(self)

    def _repr_html_(self) -> str:
        from slovene_coref.view.page import fragment  # the view is built on this module

        return fragment(self)
