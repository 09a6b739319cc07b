"""Word pieces, in windows that fit an encoder and never cut a word."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from tokenizers import Tokenizer

from slovene_coref.document import Span
from slovene_coref.errors import InputError
from slovene_coref.text.tokens import SENTENCE_ENDS

# A longer token, such as an address or a hash, is read by its first and last pieces.
MAX_TOKEN_PIECES = 32
# Windows aim this full, which leaves room to move a cut to the end of a sentence.
_FILL = 0.92


class Window(NamedTuple):
    """One input of the encoder.

    `owners[i]` numbers the token of piece `i` from 1 within the window. It is 0 for special
    pieces and for overlap, so that each token takes its vector from exactly one window.
    """

    piece_ids: list[int]
    owners: list[int]


class WindowCutter:
    """Cuts tokens into windows of at most `max_pieces`, with `overlap` pieces on each side."""

    def __init__(self, tokenizer: Tokenizer, max_pieces: int, overlap: int = 0) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        tokenizer.encode_special_tokens = True  # "[SEP]" in a text is text
        self.tokenizer, self.max_pieces, self.overlap = tokenizer, max_pieces, overlap

        probe = tokenizer.encode("a")
        inside = [i for i, special in enumerate(probe.special_tokens_mask) if not special]
        self._opening, self._closing = probe.ids[: inside[0]], probe.ids[inside[-1] + 1 :]
        self._capacity = max_pieces - len(self._opening) - len(self._closing) - 2 * overlap
        if self._capacity < 2 or overlap < 0:
            raise InputError(f"{max_pieces} pieces leave no room beside an overlap of {overlap}")
        self._pieces_of = lru_cache(maxsize=1 << 16)(self._split)

    def __reduce__(self) -> tuple[type, tuple[Tokenizer, int, int]]:
        return type(self), (self.tokenizer, self.max_pieces, self.overlap)

    def cut(self, forms: Sequence[str]) -> Iterator[Window]:
        pieces = [self._pieces_of(form) for form in forms]
        offsets = list(accumulate(map(len, pieces), initial=0))
        for start, end in self._token_ranges(forms, offsets):
            context_start = bisect_left(offsets, offsets[start] - self.overlap)
            context_end = bisect_right(offsets, offsets[end] + self.overlap) - 1
            piece_ids, owners = [*self._opening], [0] * len(self._opening)
            for token in range(context_start, context_end):
                piece_ids += pieces[token]
                owners += [token - start + 1 if start <= token < end else 0] * len(pieces[token])
            yield Window(piece_ids + self._closing, owners + [0] * len(self._closing))

    def _token_ranges(self, forms: Sequence[str], offsets: list[int]) -> Iterator[Span]:
        """Ranges of about equal size, which wastes little padding, ending at sentence ends."""
        start = 0
        while (remaining := offsets[-1] - offsets[start]) > self._capacity:
            target = offsets[start] + remaining / ceil(remaining / (_FILL * self._capacity))
            last = bisect_right(offsets, offsets[start] + self._capacity) - 1
            cuts = range(start + (last - start) // 2 + 1, last + 1)
            sentence_cuts = [cut for cut in cuts if forms[cut - 1] in SENTENCE_ENDS]
            _, end = min((abs(offsets[cut] - target), cut) for cut in sentence_cuts or cuts)
            yield start, end
            start = end
        if start < len(forms):
            yield start, len(forms)

    def _split(self, form: str) -> list[int]:
        # The space marks the start of a word for byte-level vocabularies; others ignore it.
        encoding = self.tokenizer.encode(" " + form, add_special_tokens=False)
        ids = [id for id in encoding.ids if id not in self._opening + self._closing]
        if len(ids) == 2 and encoding.tokens[0] == "▁" and not form.isalnum():
            return ids[1:]  # in running text no space precedes a comma, and this saves a piece
        half = min(MAX_TOKEN_PIECES, self._capacity) // 2
        if len(ids) > 2 * half:
            return ids[:half] + ids[-half:]
        return ids or self.tokenizer.encode("_", add_special_tokens=False).ids[-1:]
