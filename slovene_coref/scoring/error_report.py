"""Errors counted over a corpus: by kind, by type of mention and by distance."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, get_args

from slovene_coref.scoring.diagnosis import Diagnosis, Found, Linked, mention_type

_TYPES = ("name", "noun", "pronoun", "verb", "zero", "other", "untagged")
_DISTANCES = {0: "0", 1: "1", 2: "2", 3: "3-5", 6: "6-10", 11: "11-20", 21: "over 20"}

_Table = dict[str, Counter[str]]


def _table() -> _Table:
    return defaultdict(Counter)


@dataclass
class _Tally:
    mentions: _Table = field(default_factory=_table)
    links: _Table = field(default_factory=_table)
    by_sentences: _Table = field(default_factory=_table)
    by_mentions: _Table = field(default_factory=_table)
    chains: Counter[str] = field(default_factory=Counter)
    linked_pronouns: int = 0

    def add(self, diagnosis: Diagnosis) -> None:
        matching = diagnosis.matching
        document, keys = matching.document, matching.key.mentions
        types = [mention_type(mention, document) for mention in keys]
        for type, outcome in zip(types, diagnosis.key_mentions, strict=True):
            self.mentions[type][outcome] += 1
        for place, mention in enumerate(matching.response.mentions):
            if place in diagnosis.partners:
                type = types[diagnosis.partners[place]]
            else:
                type = mention_type(mention, document)
                self.mentions[type]["spurious"] += 1
            self.linked_pronouns += type == "pronoun" and place in diagnosis.response_links

        rank = {k: i for i, k in enumerate(sorted(range(len(keys)), key=keys.__getitem__))}
        sentence = [document.sentence_of(m.word_start if m.words else m.zeros[0]) for m in keys]
        for place, antecedent, linked in diagnosis.anaphors:
            self.links[types[place]][linked] += 1
            self.by_sentences[_bucket(sentence[place] - sentence[antecedent])][linked] += 1
            self.by_mentions[_bucket(rank[place] - rank[antecedent] - 1)][linked] += 1

        parts = Counter(key for key, _ in diagnosis.shared)
        entities = Counter(response for _, response in diagnosis.shared)
        self.chains.update(
            key=len(matching.key.chains),
            response=len(matching.response.chains),
            split=sum(count > 1 for count in parts.values()),
            merged=sum(count > 1 for count in entities.values()),
            missed=len(matching.key.chains) - len(parts),
            spurious=len(matching.response.chains) - len(entities),
        )


def error_report(diagnoses: Iterable[Diagnosis]) -> dict[str, Any]:
    tally = _Tally()
    for diagnosis in diagnoses:
        tally.add(diagnosis)
    found, linked = get_args(Found), get_args(Linked)
    pronouns = tally.links.get("pronoun", Counter())
    return {
        "mentions": _total(tally.mentions, found),
        "chains": dict(tally.chains),
        "links": _total(tally.links, linked),
        "mentions_by_type": _rows(tally.mentions, _TYPES, found),
        "links_by_type": _rows(tally.links, _TYPES, linked),
        "links_by_sentence_distance": _rows(tally.by_sentences, _DISTANCES.values(), linked),
        "links_by_mentions_between": _rows(tally.by_mentions, _DISTANCES.values(), linked),
        "pronouns": _resolution(pronouns["correct"], pronouns.total(), tally.linked_pronouns),
    }


def _bucket(distance: int) -> str:
    return list(_DISTANCES.values())[bisect_right(list(_DISTANCES), max(distance, 0)) - 1]


def _total(table: _Table, columns: Iterable[str]) -> dict[str, int]:
    return {column: sum(row[column] for row in table.values()) for column in columns}


def _rows(table: _Table, rows: Iterable[str], columns: tuple[str, ...]) -> dict[str, dict]:
    return {row: {name: table[row][name] for name in columns} for row in rows if row in table}


def _resolution(correct: int, in_key: int, in_response: int) -> dict[str, float]:
    return {
        "correct": correct,
        "key": in_key,
        "response": in_response,
        "precision": correct / (in_response or 1),
        "recall": correct / (in_key or 1),
        "f1": 2 * correct / (in_key + in_response or 1),
    }
