"""Russian words and sentences, by razdel. Only Russian text pays for importing it."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise

from slovene_coref.document import Span, Word

_CYRILLIC, _LATIN = re.compile("[а-яА-Я]+"), re.compile("[a-zA-Z]+")
# razdel rereads the sentence so far at each full stop, so it gets a long block in parts.
_WORDS_AT_ONCE = 10_000


def is_russian(text: str) -> bool:
    cyrillic = sum(map(len, _CYRILLIC.findall(text)))
    return cyrillic > 0 and cyrillic > sum(map(len, _LATIN.findall(text)))


def word_spans(run: str) -> list[Span]:
    import razdel

    return [(word.start, word.stop) for word in razdel.tokenize(run)]


def find_sentences(text: str, words: Sequence[Word], breaks: Sequence[int]) -> tuple[Span, ...]:
    """Ranges of words. A sentence starts at each of `breaks`."""
    import razdel

    offsets = [word.start for word in words]
    blocks = pairwise([*breaks, len(words)])
    edges = [*(first for block in blocks for first in range(*block, _WORDS_AT_ONCE)), len(words)]
    starts = set(edges)
    for first, end in pairwise(edges):
        sentences = razdel.sentenize(text[offsets[first] : words[end - 1].end])
        starts.update(bisect_left(offsets, offsets[first] + found.start) for found in sentences)
    return tuple(pairwise(sorted(starts)))
