"""Scores over many documents, pooled or averaged."""

from dataclasses import dataclass, field
from statistics import fmean
from typing import Literal, NamedTuple

from slovene_coref.scoring.metrics import METRICS, Clusters, Counts, Overlap

# "corpus" pools the counts, as the CoNLL scorer does. "document" averages each document's scores.
Average = Literal["corpus", "document"]

CONLL_METRICS = ("muc", "bcub", "ceafe")


class Score(NamedTuple):
    precision: float
    recall: float
    f1: float


@dataclass
class Scorer:
    documents: list[dict[str, Counts]] = field(default_factory=list)

    def add(self, key: Clusters, response: Clusters) -> None:
        overlap = Overlap.of(key, response)
        self.documents.append({name: metric(overlap) for name, metric in METRICS.items()})

    def score(self, metric: str, average: Average = "corpus") -> Score:
        counts = [document[metric] for document in self.documents]
        if average == "corpus" or not counts:
            counts = [sum(counts, Counts())]
        return Score(
            fmean(c.precision for c in counts),
            fmean(c.recall for c in counts),
            fmean(c.f1 for c in counts),
        )

    def conll(self, average: Average = "corpus") -> float:
        return fmean(self.score(metric, average).f1 for metric in CONLL_METRICS)
