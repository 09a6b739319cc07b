"""Raw text to words and sentences, with exact offsets.

The words are ReLDI's. In a text with more Cyrillic letters than Latin ones, words and sentences are
razdel's, which is made for Russian.
"""

from collections.abc import Iterator
from functools import lru_cache

import regex
from reldi_tokeniser.tokeniser import generate_tokenizer

from slovene_coref.document import Document, Span, Word
from slovene_coref.errors import InputError
from slovene_coref.text import russian
from slovene_coref.text.sentences import find_sentences
from slovene_coref.text.wrapping import wrapped_lines

MAX_CHARACTERS = 10_000_000
MAX_WORDS = 2_000_000  # reached first only by a text that is mostly punctuation

# ReLDI's patterns are quadratic on long runs, which are no words anyway and stay in one piece.
_MAX_RUN = 200

_RELDI = generate_tokenizer("sl")
_RUN = regex.compile(r"[^\s\p{Cc}\u200b]+")
_MARK_IN_WORD = regex.compile(r"(?<=\w)[\p{M}\p{Cf}]")
_INVISIBLE = regex.compile(r"\p{Cf}+")


def segment(text: str, id: str = "") -> Document:
    check_length(len(text))
    is_russian = russian.is_russian(text)
    words: list[Word] = []
    breaks = []
    for block_start, block_end in _blocks(text):
        breaks.append(len(words))
        for run in _RUN.finditer(text, block_start, block_end):
            offset, written = run.start(), run.group()
            if written.isalpha() or len(written) > _MAX_RUN:
                words.append(Word(written, offset, run.end()))
            else:
                parts = _split_run(written, is_russian)
                words += [Word(form, offset + start, offset + end) for form, start, end in parts]
            if len(words) > MAX_WORDS:
                check_length(len(text), len(words))
    if is_russian:
        sentences = russian.find_sentences(text, words, breaks)
    else:
        sentences = find_sentences([word.text for word in words], breaks)
    return Document(id, text, tuple(words), sentences)


def check_length(characters: int, words: int = 0) -> None:
    if characters > MAX_CHARACTERS or words > MAX_WORDS:
        raise InputError(
            f"a document may have {MAX_CHARACTERS:,} characters and {MAX_WORDS:,} words: "
            "split this one"
        )


@lru_cache(maxsize=1 << 16)
def _split_run(run: str, is_russian: bool) -> tuple[tuple[str, int, int], ...]:
    # Both would cut at a combining caron or a joiner, so they see a letter in their place.
    if is_russian:
        spans = russian.word_spans(_MARK_IN_WORD.sub("ж", run))
    else:
        spans = [match.span() for match in _RELDI.finditer(_MARK_IN_WORD.sub("x", run))]
    return tuple(
        (run[start:end], start, end)
        for start, end in spans
        if not _INVISIBLE.fullmatch(run[start:end])
    )


def _blocks(text: str) -> Iterator[Span]:
    """Paragraphs and headlines: the stretches between line breaks that a writer meant."""
    lines = text.splitlines(keepends=True)
    start = position = 0
    for line, is_wrapped in zip(lines, wrapped_lines(lines), strict=True):
        position += len(line)
        if not is_wrapped:
            yield start, position
            start = position
