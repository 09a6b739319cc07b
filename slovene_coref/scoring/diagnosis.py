"""What became of each mention of one document."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple, Self

from slovene_coref.document import Document, Mention, Zero
from slovene_coref.formats.grammar import head_of, part_of_speech
from slovene_coref.scoring.assignment import Pair, best_pairs
from slovene_coref.scoring.matching import Matching, Side, unmatched

Found = Literal["correct", "wrong_boundaries", "missed", "spurious"]
Linked = Literal["correct", "wrong_antecedent", "not_linked", "not_found"]

_TYPES = {"PROPN": "name", "NOUN": "noun", "PRON": "pronoun", "VERB": "verb", "AUX": "verb"}


class Anaphor(NamedTuple):
    """A mention of the key that is not the first of its chain."""

    place: int
    antecedent: int
    outcome: Linked


@dataclass(frozen=True)
class Diagnosis:
    """Mentions are places in the matching's two sides."""

    matching: Matching
    partners: dict[int, int]  # the matching's, and those that only overlap
    key_mentions: list[Found]
    response_mentions: list[Found]
    anaphors: list[Anaphor]
    response_links: dict[int, bool]  # whether it corefers with the one before it in its chain
    shared: dict[Pair, int]  # by a key chain and a response chain

    @classmethod
    def of(cls, matching: Matching) -> Self:
        key, response = matching.key, matching.response
        # A mention with wrong boundaries stands in for the right one, so that the one fault is
        # not counted again among the links.
        near = _overlapping(matching)
        partners = matching.partners | near
        key_found: list[Found] = ["missed"] * len(key.mentions)
        response_found: list[Found] = ["spurious"] * len(response.mentions)
        for r, k in partners.items():
            key_found[k] = response_found[r] = "wrong_boundaries" if r in near else "correct"

        key_chain, response_chain = chain_numbers(key), chain_numbers(response)
        entity = {r: key_chain[k] for r, k in partners.items()}
        links = {
            r: r in entity and entity[r] == entity.get(previous)
            for chain in response.chains
            for previous, r in pairwise(chain)
        }
        shared: dict[Pair, int] = defaultdict(int)
        for r, number in entity.items():
            shared[number, response_chain[r]] += 1
        anaphors = list(_anaphors(key, {k: r for r, k in partners.items()}, links))
        return cls(matching, partners, key_found, response_found, anaphors, links, shared)


def chain_numbers(side: Side) -> dict[int, int]:
    return {place: number for number, chain in enumerate(side.chains) for place in chain}


def mention_type(mention: Mention, document: Document) -> str:
    """By the tag of its head."""
    head = head_of(mention, document)
    if isinstance(head, Zero):
        return "zero"
    if not mention.words:
        return "other"
    tags = document.words[head].tags
    upos = part_of_speech(tags)
    if upos == "DET" and len(mention.words) == 1:  # "njegov" and "ta" in Universal Dependencies
        return "pronoun"
    if tags.name_type and upos != "PRON":
        return "name"
    return "untagged" if upos is None else _TYPES.get(upos, "other")


def _overlapping(matching: Matching) -> dict[int, int]:
    keys, responses = unmatched(matching.key, matching.response, matching.partners)
    key_nodes = {k: matching.key.mentions[k].nodes for k in keys}
    covering = defaultdict(list)
    for k, nodes in key_nodes.items():
        for node in nodes:
            covering[node].append(k)
    weights = {}
    for r in responses:
        nodes = matching.response.mentions[r].nodes
        for k in {k for node in nodes for k in covering[node]}:
            weights[k, r] = len(nodes & key_nodes[k]) / len(nodes | key_nodes[k])
    return {r: k for k, r in best_pairs(weights)}


def _anaphors(key: Side, twins: dict[int, int], links: dict[int, bool]) -> Iterator[Anaphor]:
    for chain in key.chains:
        for antecedent, place in pairwise(chain):
            if place not in twins:
                yield Anaphor(place, antecedent, "not_found")
            elif twins[place] not in links:
                yield Anaphor(place, antecedent, "not_linked")
            else:
                right = links[twins[place]]
                yield Anaphor(place, antecedent, "correct" if right else "wrong_antecedent")
