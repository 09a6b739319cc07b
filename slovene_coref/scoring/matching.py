"""Which mention of the response stands for which mention of the key.

The order is the CorefUD scorer's: zeros by their dependencies, then equal mentions, then the
inexact pairs that overlap the most.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from slovene_coref.document import Document, Mention, Node, Zero
from slovene_coref.formats.grammar import head_of
from slovene_coref.scoring.assignment import Pair, best_pairs
from slovene_coref.scoring.protocol import Protocol

_Chains = list[list[tuple[Hashable, Mention]]]
_Weigher = Callable[[list[Mention], list[Mention], Document], Iterable[tuple[Pair, float]]]


class Side(NamedTuple):
    """The mentions that take part, and the chains as places in that list."""

    mentions: list[Mention]
    chains: list[list[int]]


@dataclass(frozen=True)
class Matching:
    document: Document  # the text and words that both sides share
    key: Side
    response: Side
    partners: dict[int, int]  # from the response's mentions to the key's
    dropped: int  # repeated mentions of the response that the rules leave out

    def clusters(self) -> tuple[list[list[int]], list[list[int]]]:
        """The chains of both sides, in which matched mentions have the same number."""
        partners = self.partners
        return self.key.chains, [[partners.get(m, ~m) for m in c] for c in self.response.chains]


def match(key: Document, response: Document, protocol: Protocol) -> Matching:
    """Match two sets of chains on the same words."""
    keys, responses = (_entries(document, protocol) for document in (key, response))
    listed = sum(map(len, responses))
    if protocol.rules == "corefud":
        keys, responses = ([list(dict(c).items()) for c in side] for side in (keys, responses))
    elif protocol.rules == "conll":
        responses = _without_repeats_of(keys, responses)
    dropped = listed - sum(map(len, responses))

    key_side, key_places = _side(keys, protocol)
    response_side, response_places = _side(responses, protocol)
    partners: dict[int, int] = {}

    def pair_up(weigh: _Weigher) -> None:
        free_keys, free_responses = unmatched(key_side, response_side, partners)
        left = [key_side.mentions[place] for place in free_keys]
        right = [response_side.mentions[place] for place in free_responses]
        for k, r in best_pairs(dict(weigh(left, right, key))):
            partners[free_responses[r]] = free_keys[k]

    if any(mention.zeros for mention in response_side.mentions):
        pair_up(_by_dependencies)
    taken = set(partners.values())
    for identity, place in response_places.items():
        if (twin := key_places.get(identity)) is not None and twin not in taken:
            partners.setdefault(place, twin)
    if protocol.match != "exact":
        pair_up(_by_head if protocol.match == "head" else _by_part)
    return Matching(key, key_side, response_side, partners, dropped)


def unmatched(key: Side, response: Side, partners: dict[int, int]) -> tuple[list[int], list[int]]:
    """The places of each side's mentions that have no partner, in text order."""
    keys = set(range(len(key.mentions))) - set(partners.values())
    responses = set(range(len(response.mentions))) - partners.keys()
    return sorted(keys, key=key.mentions.__getitem__), sorted(
        responses, key=response.mentions.__getitem__
    )


def _entries(document: Document, protocol: Protocol) -> _Chains:
    """Each mention with what another must share to be equal to it."""
    words = document.words

    def identity(mention: Mention) -> Hashable:
        head = head_of(mention, document) if protocol.match == "head" else None
        if mention.word_start == mention.word_end:
            return mention.zeros or object(), head
        start = max(mention.start, words[mention.word_start].start)  # spaces at the edges aside
        end = min(mention.end, words[mention.word_end - 1].end)
        # Zeros among a mention's words would set it apart from any in a format without them.
        zeros = mention.zeros if protocol.rules == "corefud" else ()
        return start, end, mention.word_start, mention.word_end, mention.gaps, zeros, head

    return [[(identity(m), m) for m in chain.mentions] for chain in document.chains]


def _without_repeats_of(keys: _Chains, responses: _Chains) -> _Chains:
    """The CoNLL scorer drops a mention of the key that the response has found already."""
    left = Counter(identity for chain in keys for identity, _ in chain)

    def is_kept(identity: Hashable) -> bool:
        if identity not in left:
            return True
        left[identity] -= 1
        return left[identity] >= 0

    return [[entry for entry in chain if is_kept(entry[0])] for chain in responses]


def _side(chains: _Chains, protocol: Protocol) -> tuple[Side, dict[Hashable, int]]:
    """Number the mentions. A repeat is the same mention in CorefUD, and otherwise a new one."""
    side = Side([], [])
    places: dict[Hashable, int] = {}
    seen: Counter[Hashable] = Counter()
    for chain in chains:
        if len(chain) > (not protocol.singletons):
            side.chains.append([])
            for identity, mention in chain:
                if identity in places and protocol.rules != "corefud":
                    seen[identity] += 1
                    identity = (identity, seen[identity])
                if (place := places.setdefault(identity, len(places))) == len(side.mentions):
                    side.mentions.append(mention)
                side.chains[-1].append(place)
    return side, places


def _by_dependencies(
    keys: list[Mention], responses: list[Mention], document: Document
) -> Iterator[tuple[Pair, float]]:
    """Zeros of one sentence: the same parents with the same relations, or at least the parents."""
    candidates = defaultdict(list)
    for k, zero in _zero_heads(keys, document):
        candidates[document.sentence_of(zero)].append((k, _dependencies(zero)))
    for r, zero in _zero_heads(responses, document):
        ours = _dependencies(zero)
        for k, theirs in candidates[document.sentence_of(zero)]:
            parents = _dice({parent for parent, _ in ours}, {parent for parent, _ in theirs})
            if parents:
                yield (k, r), 10 * _dice(ours, theirs) + parents


def _by_head(
    keys: list[Mention], responses: list[Mention], document: Document
) -> Iterator[tuple[Pair, float]]:
    with_head = _by_their_heads(keys, document)
    for r, mention in _on_whole_words(responses, document):
        for k, key_nodes in with_head[head_of(mention, document)]:
            yield (k, r), len(key_nodes & mention.nodes) / len(key_nodes)


def _by_part(
    keys: list[Mention], responses: list[Mention], document: Document
) -> Iterator[tuple[Pair, float]]:
    """The response's mention lies within the key's, and holds its head."""
    with_head = _by_their_heads(keys, document)
    for r, mention in _on_whole_words(responses, document):
        for node in (nodes := mention.nodes):
            for k, key_nodes in with_head.get(node, ()):
                if nodes <= key_nodes:
                    yield (k, r), len(nodes) / len(key_nodes)


def _by_their_heads(
    mentions: list[Mention], document: Document
) -> dict[Node, list[tuple[int, set[Node]]]]:
    found = defaultdict(list)
    for index, mention in enumerate(mentions):
        if nodes := mention.nodes:
            found[head_of(mention, document)].append((index, nodes))
    return found


def _on_whole_words(mentions: list[Mention], document: Document) -> Iterator[tuple[int, Mention]]:
    """A mention that does not fit the key's words is wrong under any kind of match."""
    for index, mention in enumerate(mentions):
        if mention.nodes and not document.cuts_a_word(mention):
            yield index, mention


def _zero_heads(mentions: list[Mention], document: Document) -> Iterator[tuple[int, Zero]]:
    for index, mention in enumerate(mentions):
        if mention.zeros and isinstance(head := head_of(mention, document), Zero):
            yield index, head


def _dependencies(zero: Zero) -> set[tuple[str, str]]:
    return {item.partition(":")[::2] for item in zero.deps.split("|") if item}


def _dice(ours: set, theirs: set) -> float:
    return 2 * len(ours & theirs) / (len(ours) + len(theirs)) if ours or theirs else 0
