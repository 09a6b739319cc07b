"""From antecedent scores to chains."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from slovene_coref.document import Chain, Mention


def follow_best_antecedents(
    mentions: Sequence[Mention],
    antecedents: NDArray[np.int64],
    probabilities: NDArray[np.float32],
    new_chain_weight: float = 1.0,
) -> list[Chain]:
    """Link each mention to its likeliest antecedent, or open a chain if "none" is likeliest.

    `antecedents` is (mentions, candidates), padded with -1. `probabilities` has one more column
    in front, for "none". A mention's confidence is the probability of the chain that it is put in.
    A `new_chain_weight` below 1 makes up for the members of a chain sharing its probability.
    """
    weighted = np.column_stack([new_chain_weight * probabilities[:, 0], probabilities[:, 1:]])
    chain_of = np.arange(len(mentions))
    members = defaultdict(list)
    for index, (mention, row) in enumerate(zip(mentions, probabilities, strict=True)):
        confidence = row[0]
        if best := weighted[index].argmax():
            chain_of[index] = chain_of[antecedents[index, best - 1]]
            confidence = row[1:][chain_of[antecedents[index]] == chain_of[index]].sum()
        members[chain_of[index]].append(replace(mention, confidence=round(float(confidence), 4)))
    return [Chain(tuple(chain)) for chain in members.values()]


def keep_likely_chains(
    chains: Iterable[Chain], likelihood_of: Mapping[Mention, float], singleton_threshold: float
) -> list[Chain]:
    """Drop the unlinked spans that are not likely enough to be mentions.

    "No antecedent" also covers "no mention", so a chain's first mention is at most as certain as
    its being one.
    """
    kept = []
    for chain in chains:
        first, *rest = chain.mentions
        if rest or likelihood_of[first] > singleton_threshold:
            confidence = min(first.confidence or 0.0, round(likelihood_of[first], 4))
            kept.append(Chain((replace(first, confidence=confidence), *rest)))
    return kept
