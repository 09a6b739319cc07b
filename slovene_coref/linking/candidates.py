"""Which spans and which pairs the network looks at. Both grow linearly with the text."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from slovene_coref.linking.network import ENDS, STARTS, Floats, Integers, sigmoid
from slovene_coref.linking.spelling import Spelling

_BOUNDARY_THRESHOLD = 0.03
_ENDS_PER_START = 8
_NEAR = 48
_FAR = 16
_FAR_PER_KEY = 3


def likely_boundaries(token_logits: Floats) -> tuple[Integers, Integers]:
    """The tokens that may be first in a mention, and those that may be last."""
    likely = sigmoid(token_logits[:, [STARTS, ENDS]]) > _BOUNDARY_THRESHOLD
    return np.flatnonzero(likely[:, 0]), np.flatnonzero(likely[:, 1])


def candidate_spans(firsts: Integers, lasts: Integers) -> Integers:
    """Each first token with the next few last ones, however far they are: (spans, 2), sorted."""
    # Shape: (firsts, ends per start)
    choices = np.searchsorted(lasts, firsts)[:, None] + np.arange(_ENDS_PER_START)
    rows, columns = np.nonzero(choices < len(lasts))
    return np.stack([firsts[rows], lasts[choices[rows, columns]] + 1], axis=-1)


def candidate_antecedents(spellings: Sequence[Spelling]) -> Integers:
    """The nearest mentions, then namesakes at any distance: (mentions, candidates), -1 for none."""
    count = len(spellings)
    antecedents = np.full((count, _NEAR + _FAR), -1)
    antecedents[:, :_NEAR] = (np.arange(count)[:, None] - np.arange(1, _NEAR + 1)).clip(min=-1)
    out_of_reach = defaultdict(list)
    for mention in range(_NEAR + 1, count):
        for key in _keys(spellings[mention - _NEAR - 1]):
            out_of_reach[key].append(mention - _NEAR - 1)
        namesakes = dict.fromkeys(
            earlier
            for key in _keys(spellings[mention])
            for earlier in out_of_reach[key][-_FAR_PER_KEY:]
        )
        far = list(namesakes)[:_FAR]
        antecedents[mention, _NEAR : _NEAR + len(far)] = far
    return antecedents


def pairs_of(antecedents: Integers, first_mention: int = 0) -> Integers:
    """The (mention, antecedent) pairs of these rows, row by row."""
    exists = antecedents >= 0
    return np.stack([exists.nonzero()[0] + first_mention, antecedents[exists]], axis=-1)


def _keys(spelling: Spelling) -> list[str]:
    """The most telling first, since the list of namesakes is cut short."""
    groups = spelling.stem_sequence, spelling.last_stem, spelling.name_stems, spelling.acronyms
    keys = [key for group in groups for key in sorted(group)]
    # Beginnings join what the stems leave apart: Vietnam and Vietnama, Ana and Ani.
    keys += [name[:5].rstrip("aeiou") or name for name in sorted(spelling.name_stems)]
    return list(dict.fromkeys(keys))
