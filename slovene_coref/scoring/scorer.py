"""Scores over many documents, pooled or averaged."""

from dataclasses import dataclass, field
from itertools import chain
from statistics import fmean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from slovene_coref.scoring.metrics import METRICS, Clusters, Counts, Overlap
from slovene_coref.scoring.protocol import Average, Rules

CONLL_METRICS = ("muc", "bcub", "ceafe")

Floats = NDArray[np.float64]


class Score(NamedTuple):
    precision: float
    recall: float
    f1: float


@dataclass
class Scorer:
    documents: list[dict[str, list[Counts]]] = field(default_factory=list)
    rules: Rules = "strict"

    def add(self, key: Clusters, response: Clusters) -> None:
        """Count one document. Two mentions match if they are equal."""
        overlap = (Overlap.with_repeats if self.rules == "corefud" else Overlap.of)(key, response)
        self.documents.append(
            {name: [part(overlap) for part in parts] for name, parts in METRICS.items()}
        )

    def score(self, metric: str, average: Average = "corpus") -> Score:
        return Score(*self.weighted(metric, average, np.ones(len(self.documents))).tolist())

    def conll(self, average: Average = "corpus") -> float:
        return fmean(self.score(metric, average).f1 for metric in CONLL_METRICS)

    def weighted(self, metric: str, average: Average, weights: Floats) -> Floats:
        """Precision, recall and F1, with each document counted as often as its weight says.

        `weights` has the shape (..., documents), and the result (..., 3).
        """
        numbers = chain.from_iterable(part for d in self.documents for part in d[metric])
        # (documents, parts, 4)
        counts = np.fromiter(numbers, float).reshape(-1, len(METRICS[metric]), 4)
        if average == "corpus":
            return self._scores(np.tensordot(weights, counts, axes=1))
        return _ratio(weights @ self._scores(counts), weights.sum(axis=-1, keepdims=True))

    def _scores(self, counts: Floats) -> Floats:
        recall_hits, recall_total, precision_hits, precision_total = np.moveaxis(counts, -1, 0)
        precision, recall = (
            _ratio(precision_hits, precision_total),
            _ratio(recall_hits, recall_total),
        )
        # (..., parts, 3)
        scores = np.stack(
            [precision, recall, _ratio(2 * precision * recall, precision + recall)], -1
        )
        # BLANC leaves out a kind of link that the key lacks; in CorefUD, that both sides lack.
        counted = recall_total + (self.rules == "corefud") * precision_total > 0
        return _ratio((scores * counted[..., None]).sum(axis=-2), counted.sum(-1, keepdims=True))


def _ratio(numerator: Floats, denominator: NDArray) -> Floats:
    return np.divide(numerator, denominator, out=np.zeros_like(numerator), where=denominator != 0)
