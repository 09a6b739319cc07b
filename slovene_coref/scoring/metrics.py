"""The metrics, each a function from the overlap of key and response to counts that add up."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import min_weight_full_bipartite_matching

Clusters = Sequence[Collection[Hashable]]


@dataclass(frozen=True)
class Counts:
    recall_hits: float = 0
    recall_total: float = 0
    precision_hits: float = 0
    precision_total: float = 0

    def __add__(self, other: Self) -> "Counts":
        return Counts(
            self.recall_hits + other.recall_hits,
            self.recall_total + other.recall_total,
            self.precision_hits + other.precision_hits,
            self.precision_total + other.precision_total,
        )

    @property
    def recall(self) -> float:
        return _ratio(self.recall_hits, self.recall_total)

    @property
    def precision(self) -> float:
        return _ratio(self.precision_hits, self.precision_total)

    @property
    def f1(self) -> float:
        return _ratio(2 * self.precision * self.recall, self.precision + self.recall)


@dataclass(frozen=True)
class Overlap:
    """The sizes of the chains, and how many mentions each pair of chains shares, if any."""

    key_sizes: list[int]
    response_sizes: list[int]
    shared: dict[tuple[int, int], int]

    @classmethod
    def of(cls, key: Clusters, response: Clusters) -> Self:
        key_chain = {mention: index for index, chain in enumerate(key) for mention in chain}
        unmatched = dict(key_chain)  # a mention that the response repeats is matched once
        shared = Counter(
            (unmatched.pop(mention), index)
            for index, chain in enumerate(response)
            for mention in chain
            if mention in unmatched
        )
        return cls(list(map(len, key)), list(map(len, response)), shared)


def mentions(overlap: Overlap) -> Counts:
    hits = sum(overlap.shared.values())
    return Counts(hits, sum(overlap.key_sizes), hits, sum(overlap.response_sizes))


def muc(overlap: Overlap) -> Counts:
    links = sum(count - 1 for count in overlap.shared.values())
    key_links = sum(overlap.key_sizes) - len(overlap.key_sizes)
    response_links = sum(overlap.response_sizes) - len(overlap.response_sizes)
    return Counts(links, key_links, links, response_links)


def b_cubed(overlap: Overlap) -> Counts:
    shared = overlap.shared.items()
    return Counts(
        sum(count**2 / overlap.key_sizes[key] for (key, _), count in shared),
        sum(overlap.key_sizes),
        sum(count**2 / overlap.response_sizes[response] for (_, response), count in shared),
        sum(overlap.response_sizes),
    )


def ceaf_entities(overlap: Overlap) -> Counts:
    similarity = _best_alignment(
        {
            (key, response): 2 * count / (overlap.key_sizes[key] + overlap.response_sizes[response])
            for (key, response), count in overlap.shared.items()
        }
    )
    return Counts(similarity, len(overlap.key_sizes), similarity, len(overlap.response_sizes))


METRICS: dict[str, Callable[[Overlap], Counts]] = {
    "muc": muc,
    "bcub": b_cubed,
    "ceafe": ceaf_entities,
    "mentions": mentions,
}


def _best_alignment(similarities: dict[tuple[int, int], float]) -> float:
    """The greatest total similarity of a one-to-one alignment, on a sparse graph."""
    if not similarities:
        return 0.0
    keys, responses = np.array(list(similarities), dtype=np.int32).T
    # Every key chain gets a partner of its own with no similarity, so that a full matching
    # exists. The solver takes 0 for "no edge", so all weights are raised by 1.
    every_key = np.arange(keys.max() + 1, dtype=np.int32)
    weights = np.concatenate([list(similarities.values()), np.zeros(len(every_key))]) + 1
    rows = np.concatenate([keys, every_key])
    columns = np.concatenate([responses, responses.max() + 1 + every_key])
    graph = coo_array((weights, (rows, columns))).tocsr()
    matching = min_weight_full_bipartite_matching(graph, maximize=True)
    return sum(similarities.get(pair, 0.0) for pair in zip(*matching, strict=True))


def _ratio(numerator: float, denominator: float) -> float:
    return numerator / denominator if denominator else 0.0
