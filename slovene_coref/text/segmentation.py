"""Raw text to words and sentences, with exact offsets. The words are ReLDI's."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

import regex
from reldi_tokeniser.tokeniser import generate_tokenizer

from slovene_coref.document import Document, Span, Word
from slovene_coref.errors import InputError
from slovene_coref.text.sentences import find_sentences

MAX_CHARACTERS = 10_000_000
MAX_WORDS = 2_000_000  # reached first only by a text that is mostly punctuation

# ReLDI's patterns are quadratic on long runs, which are no words anyway and stay in one piece.
_MAX_RUN = 200
# No editor wraps lines wider than this.
_MAX_WRAP_WIDTH = 132

_RELDI = generate_tokenizer("sl")
_RUN = regex.compile(r"[^\s\p{Cc}\u200b]+")
_MARK_IN_WORD = regex.compile(r"(?<=\w)[\p{M}\p{Cf}]")
_INVISIBLE = regex.compile(r"\p{Cf}+")


def segment(text: str, id: str = "") -> Document:
    check_length(len(text))
    words: list[Word] = []
    breaks = []
    for block_start, block_end in _blocks(text):
        breaks.append(len(words))
        for run in _RUN.finditer(text, block_start, block_end):
            offset = run.start()
            for form, start, end in _split_run(run.group()):
                words.append(Word(form, offset + start, offset + end))
            if len(words) > MAX_WORDS:
                check_length(len(text), len(words))
    sentences = find_sentences([word.text for word in words], breaks)
    return Document(id, text, tuple(words), sentences)


def check_length(characters: int, words: int = 0) -> None:
    if characters > MAX_CHARACTERS or words > MAX_WORDS:
        raise InputError(
            f"a document may have {MAX_CHARACTERS:,} characters and {MAX_WORDS:,} words: "
            "split this one"
        )


@lru_cache(maxsize=1 << 16)
def _split_run(run: str) -> tuple[tuple[str, int, int], ...]:
    if run.isalpha() or len(run) > _MAX_RUN:
        return ((run, 0, len(run)),)
    # ReLDI would cut at a combining caron or a joiner, so it sees a letter in their place.
    spans = (match.span() for match in _RELDI.finditer(_MARK_IN_WORD.sub("x", run)))
    return tuple(
        (run[start:end], start, end)
        for start, end in spans
        if not _INVISIBLE.fullmatch(run[start:end])
    )


def _blocks(text: str) -> Iterator[Span]:
    """Paragraphs and headlines: the stretches between line breaks that a writer meant."""
    lines = text.splitlines(keepends=True)
    widths = [len(line.rstrip()) for line in lines]
    start = position = 0
    for index, (line, following) in enumerate(pairwise(lines)):
        position += len(line)
        wrap_width = max(widths[max(0, index - 3) : index + 4])
        if not _is_wrapped(line.strip(), following.split(maxsplit=1), wrap_width):
            yield start, position
            start = position
    yield start, len(text)


def _is_wrapped(line: str, following: list[str], wrap_width: int) -> bool:
    if not line or not following:
        return False
    if following[0][0].islower() or line.endswith(","):
        return True
    next_word_did_not_fit = len(line) + 1 + len(following[0]) > wrap_width
    return next_word_did_not_fit and wrap_width <= _MAX_WRAP_WIDTH
