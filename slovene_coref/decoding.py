"""From antecedent scores to chains."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from slovene_coref.document import Chain, Mention


def follow_best_antecedents(
    mentions: Sequence[Mention], antecedents: NDArray[np.int64], probabilities: NDArray[np.float32]
) -> list[Chain]:
    """Link each mention to its likeliest antecedent, or open a chain if "none" is likeliest.

    `antecedents` is (mentions, candidates), padded with -1. `probabilities` has one more column
    in front, for "none". A mention's confidence is the probability of the chain that it is put in.
    """
    chain_of = np.arange(len(mentions))
    members = defaultdict(list)
    for index, (mention, row) in enumerate(zip(mentions, probabilities, strict=True)):
        confidence = row[0]
        if best := row.argmax():
            chain_of[index] = chain_of[antecedents[index, best - 1]]
            confidence = row[1:][chain_of[antecedents[index]] == chain_of[index]].sum()
        members[chain_of[index]].append(replace(mention, confidence=round(float(confidence), 4)))
    return [Chain(tuple(chain)) for chain in members.values()]
