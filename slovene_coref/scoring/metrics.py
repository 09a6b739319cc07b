"""The metrics, each a function from the overlap of key and response to counts that add up."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from math import comb
from typing import NamedTuple, Self

from slovene_coref.scoring.assignment import Pair, best_pairs

Clusters = Sequence[Collection[Hashable]]


class Counts(NamedTuple):
    recall_hits: float
    recall_total: float
    precision_hits: float
    precision_total: float


class Overlap(NamedTuple):
    """The sizes of the chains, and the mentions that each (key, response) pair of them shares.

    The three tables are one and the same unless a mention stands in several chains of a side.
    """

    key_sizes: list[int]
    response_sizes: list[int]
    shared: Mapping[Pair, int]
    key_parts: Mapping[Pair, int]  # how the response divides the key's chains
    response_parts: Mapping[Pair, int]  # and the other way round

    @classmethod
    def of(cls, key: Clusters, response: Clusters) -> Self:
        """A mention that the response repeats is matched once, and is an error after that."""
        unmatched = {mention: index for index, chain in enumerate(key) for mention in chain}
        shared: dict[Pair, int] = {}
        for index, chain in enumerate(response):
            for mention in chain:
                if (key_index := unmatched.pop(mention, None)) is not None:
                    pair = key_index, index
                    shared[pair] = shared.get(pair, 0) + 1
        return cls(list(map(len, key)), list(map(len, response)), shared, shared, shared)

    @classmethod
    def with_repeats(cls, key: Clusters, response: Clusters) -> Self:
        """As the CorefUD scorer counts: a mention is in all its chains, but found in the last."""
        in_key, in_response = _chains_of_mentions(key), _chains_of_mentions(response)
        both = [(in_key[m], in_response[m]) for m in in_key if m in in_response]
        return cls(
            list(map(len, key)),
            list(map(len, response)),
            Counter((k, r) for keys, responses in both for k in keys for r in responses),
            Counter((k, responses[-1]) for keys, responses in both for k in keys),
            Counter((keys[-1], r) for keys, responses in both for r in responses),
        )


def mentions(overlap: Overlap) -> Counts:
    return Counts(
        sum(overlap.key_parts.values()),
        sum(overlap.key_sizes),
        sum(overlap.response_parts.values()),
        sum(overlap.response_sizes),
    )


def muc(overlap: Overlap) -> Counts:
    """A chain of n mentions needs n - 1 links."""
    return Counts(
        sum(overlap.key_parts.values()) - len(overlap.key_parts),
        sum(overlap.key_sizes) - len(overlap.key_sizes),
        sum(overlap.response_parts.values()) - len(overlap.response_parts),
        sum(overlap.response_sizes) - len(overlap.response_sizes),
    )


def b_cubed(overlap: Overlap) -> Counts:
    keys, responses, _, key_parts, response_parts = overlap
    return Counts(
        sum(count * count / keys[key] for (key, _), count in key_parts.items()),
        sum(keys),
        sum(count * count / responses[response] for (_, response), count in response_parts.items()),
        sum(responses),
    )


def ceaf_entities(overlap: Overlap) -> Counts:
    keys, responses = overlap.key_sizes, overlap.response_sizes
    dice = {
        (k, r): 2 * count / (keys[k] + responses[r]) for (k, r), count in overlap.shared.items()
    }
    similarity = sum(dice[pair] for pair in best_pairs(dice))
    return Counts(similarity, len(keys), similarity, len(responses))


def ceaf_mentions(overlap: Overlap) -> Counts:
    hits = sum(overlap.shared[pair] for pair in best_pairs(overlap.shared))
    return Counts(hits, sum(overlap.key_sizes), hits, sum(overlap.response_sizes))


def lea(overlap: Overlap) -> Counts:
    """A chain weighs its size, and earns the share of its links that are found."""
    keys, responses, _, key_parts, response_parts = overlap

    def earned(count: int, size: int, other_size: int) -> float:
        # A singleton has one link, to itself, which only another singleton has too.
        return count * (count - 1) / (size - 1) if size > 1 else other_size == 1

    return Counts(
        sum(earned(count, keys[k], responses[r]) for (k, r), count in key_parts.items()),
        sum(keys),
        sum(earned(count, responses[r], keys[k]) for (k, r), count in response_parts.items()),
        sum(responses),
    )


def links(overlap: Overlap) -> Counts:
    """Half of BLANC: the pairs of mentions in one chain."""
    hits = _pairs(overlap.key_parts.values())
    return Counts(hits, _pairs(overlap.key_sizes), hits, _pairs(overlap.response_sizes))


def non_links(overlap: Overlap) -> Counts:
    """The other half: the pairs in different chains, counted without listing them."""
    keys, responses, _, parts, _ = overlap
    by_key, by_response = [0] * len(keys), [0] * len(responses)
    for (key, response), count in parts.items():
        by_key[key] += count
        by_response[response] += count
    hits = comb(sum(by_key), 2) - _pairs(by_key) - _pairs(by_response) + _pairs(parts.values())
    key_total, response_total = (comb(sum(sizes), 2) - _pairs(sizes) for sizes in (keys, responses))
    return Counts(hits, key_total, hits, response_total)


# A metric's score is the mean over its parts.
METRICS: dict[str, tuple[Callable[[Overlap], Counts], ...]] = {
    "muc": (muc,),
    "bcub": (b_cubed,),
    "ceafe": (ceaf_entities,),
    "ceafm": (ceaf_mentions,),
    "lea": (lea,),
    "blanc": (links, non_links),
    "mentions": (mentions,),
}


def _pairs(sizes: Collection[int]) -> int:
    return sum([size * (size - 1) for size in sizes]) // 2


def _chains_of_mentions(clusters: Clusters) -> dict[Hashable, list[int]]:
    chains: dict[Hashable, list[int]] = {}
    for index, chain in enumerate(clusters):
        for mention in chain:
            chains.setdefault(mention, []).append(index)
    return chains
