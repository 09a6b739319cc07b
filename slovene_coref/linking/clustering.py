"""From the scores of spans and pairs to chains, one decision a mention."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from slovene_coref.document import Span
from slovene_coref.linking.network import Floats, Integers, Settings

_NEW_CHAIN = -1
_NEGLIGIBLE = 1e-3


class Choices(NamedTuple):
    """For each span, the probabilities of being no mention, opening a chain or following one."""

    no_mention: Floats  # (spans,)
    opens_chain: Floats  # (spans,)
    antecedents: Integers  # (spans, candidates), -1 for none
    follows: Floats  # (spans, candidates); with the first two, each row sums to 1
    corefers: Floats  # (spans, candidates), the verdict on each pair alone


def select_mentions(spans: Integers, probabilities: Floats, threshold: float) -> list[int]:
    """The spans over the threshold. They may nest, but of two that cross the likelier stays."""
    selected = []
    # The selected spans that reach across each gap between tokens.
    covering: dict[int, list[Span]] = defaultdict(list)
    for index in np.argsort(-probabilities, kind="stable").tolist():
        if probabilities[index] <= threshold:
            break
        start, end = spans[index].tolist()
        if all(last >= end for _, last in covering[start]) and all(
            first <= start for first, _ in covering[end]
        ):
            selected.append(index)
            for gap in range(start + 1, end):
                covering[gap].append((start, end))
    return sorted(selected)


def cluster(
    mentions: list[int], choices: Choices, is_name: NDArray[np.bool_], settings: Settings
) -> list[dict[int, float]]:
    """Chains, each from its mentions to their confidence.

    A mention weighs whole chains: by the summed probability of following their members, and by
    how well it fits all of them. A name cannot join a chain whose own names all reject it, however
    well it fits a "he" or a "director" between.
    """
    chains: list[dict[int, float]] = []
    chain_of = np.full(len(is_name) + 1, _NEW_CHAIN)  # the extra place is for the padding, -1
    for mention in mentions:
        candidates = choices.antecedents[mention]
        follows, corefers = choices.follows[mention], choices.corefers[mention]
        labels = chain_of[candidates]
        opens = choices.opens_chain[mention]
        options = [(settings.new_chain_weight * opens, _NEW_CHAIN, opens)]
        for label in set(labels[(labels >= 0) & (follows > _NEGLIGIBLE)].tolist()):
            members = labels == label
            by_names = corefers[members & is_name[candidates] & is_name[mention]]
            if not len(by_names) or by_names.max() >= settings.name_threshold:
                probability = follows[members].sum()
                options.append((probability * corefers[members].mean() ** 0.5, label, probability))

        _, label, confidence = max(options)
        if label == _NEW_CHAIN:
            label = len(chains)
            chains.append({})
        chains[label][mention] = min(float(confidence), 1.0)
        chain_of[mention] = label
    return chains
