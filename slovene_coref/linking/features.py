"""What an encoder cannot see across its windows: how two mentions are spelt and where they lie."""

from collections.abc import Sequence

import numpy as np

from slovene_coref.linking.network import Floats, Integers
from slovene_coref.linking.spelling import Spelling, spell
from slovene_coref.text.tokens import SENTENCE_ENDS, Tokens

# Each is a feature "at least this far". Past the last, a page away looks the same as a book away.
_TOKEN_GAPS = np.array([0, 1, 2, 3, 5, 8, 12, 18, 28, 48, 96, 192])
_SENTENCE_GAPS = np.array([1, 2, 3, 4, 6])


class PairFeatures:
    """Features for pairs of `spans`, which are (mentions, 2) in text order."""

    WIDTH = 2 * len(Spelling._fields) + len(_TOKEN_GAPS) + len(_SENTENCE_GAPS) + 3

    def __init__(self, tokens: Tokens, spans: Integers) -> None:
        self.spellings = [spell(tokens.forms[start:end]) for start, end in spans.tolist()]
        self._starts, self._ends = spans.T
        sentence_ends = [i for i, form in enumerate(tokens.forms) if form in SENTENCE_ENDS]
        self._sentences = np.searchsorted(sentence_ends, self._starts)

    def __call__(self, pairs: Integers) -> Floats:
        """From (pairs, 2), the later mention first, to (pairs, WIDTH)."""
        later, earlier = pairs.T
        used, local_pairs = np.unique(pairs, return_inverse=True)
        kinds = zip(*(self.spellings[mention] for mention in used), strict=True)
        return np.column_stack(
            [
                *(_shares(sets, local_pairs) for sets in kinds),
                (self._starts[later] - self._ends[earlier])[:, None] >= _TOKEN_GAPS,
                (self._sentences[later] - self._sentences[earlier])[:, None] >= _SENTENCE_GAPS,
                self._starts[later] == self._starts[earlier],
                self._ends[later] == self._ends[earlier],
                self._ends[later] < self._ends[earlier],
            ]
        ).astype(np.float32)


def _shares(sets: Sequence[frozenset[str]], pairs: Integers) -> Floats:
    """The share of each set of a pair that the other one has too: (pairs, 2)."""
    bit_of: dict[str, int] = {}
    bits = [bit_of.setdefault(item, len(bit_of)) for items in sets for item in items]
    sizes = np.array([len(items) for items in sets])
    members = np.zeros((len(sets), 64 * (len(bit_of) // 64 + 1)), dtype=bool)
    members[np.repeat(np.arange(len(sets)), sizes), bits] = True
    # Shape: (words of 64 bits, sets)
    packed = np.packbits(members, axis=1).view(np.uint64).T
    both = packed.take(pairs[:, 0], axis=1) & packed.take(pairs[:, 1], axis=1)
    return np.bitwise_count(both).sum(axis=0)[:, None] / sizes.clip(min=1)[pairs]
