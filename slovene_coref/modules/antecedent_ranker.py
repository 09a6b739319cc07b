"""Coarse-to-fine antecedents and higher-order refinement (Lee et al. 2018)."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import torch
from allennlp.modules import GatedSum
from torch import Tensor, nn

from slovene_coref.modules.chunking import in_chunks
from slovene_coref.modules.distance_embedding import DistanceEmbedding
from slovene_coref.modules.pair_scorer import PairScorer
from slovene_coref.modules.precision import Precision


class Evidence(NamedTuple):
    """What is known about pairs of spans beside their vectors."""

    features: Tensor  # (pairs, evidence_dim), for the pair scorer to read
    scores: Tensor  # (pairs,), to be added to its verdict


class Ranking(NamedTuple):
    antecedents: Tensor  # (spans, candidates), -1 for none
    scores: Tensor  # (spans, 1 + candidates), after a 0 for "no antecedent"


class CoarseScorer(nn.Module):
    """A score cheap enough for all pairs: both mention scores, a bilinear term and the distance."""

    def __init__(self, span_dim: int) -> None:
        super().__init__()
        self.bilinear = nn.Linear(span_dim, span_dim)
        self.distance = DistanceEmbedding(1)
        # Until it has learnt better, the scorer proposes likely mentions that are near.
        with torch.no_grad():
            self.bilinear.weight.zero_()
            self.bilinear.bias.zero_()
            self.distance.weight[:, 0] = torch.linspace(0, -3, len(self.distance.weight))

    def forward(self, vectors: Tensor, mention_scores: Tensor, count: int) -> tuple[Tensor, Tensor]:
        """The best `count` antecedents of each span and their scores, padded with -1 and -inf."""
        # Scaled as in attention, so that one learning rate suits any width.
        keys = self.bilinear(vectors) * vectors.size(-1) ** -0.5
        places = torch.arange(len(vectors), device=vectors.device)

        def score(rows: Tensor) -> Tensor:
            # Shape: (rows, spans)
            distances = rows[:, None] - places
            scores = vectors[rows] @ keys.T + mention_scores[rows, None] + mention_scores
            scores = scores + self.distance(distances).squeeze(-1)
            return scores.masked_fill(distances <= 0, -torch.inf)

        def choose(rows: Tensor) -> Tensor:
            return score(rows).topk(min(count, len(vectors) - 1)).indices

        def score_chosen(rows: Tensor, chosen: Tensor) -> Tensor:
            return score(rows).gather(-1, chosen)

        with torch.no_grad():
            chosen = in_chunks(choose, places, row_size=len(vectors))
        scores = in_chunks(score_chosen, places, chosen, row_size=len(vectors))
        return chosen.where(chosen < places[:, None], -1), scores


class AntecedentRanker(nn.Module):
    """Scores each span's likeliest antecedents, mixes those into its vector, and scores again."""

    def __init__(
        self,
        span_dim: int,
        hidden_size: int,
        feature_size: int,
        evidence_dim: int,
        max_antecedents: int,
        inference_order: int,
        dropout: float,
        precision: Precision = "auto",
    ) -> None:
        super().__init__()
        self.coarse_scorer = CoarseScorer(span_dim)
        self.distance = DistanceEmbedding(feature_size)
        self.pair_scorer = PairScorer(
            span_dim, hidden_size, dropout, feature_size + evidence_dim, precision=precision
        )
        self.gate = GatedSum(span_dim) if inference_order > 1 else None
        self.max_antecedents = max_antecedents
        self.inference_order = inference_order
        self._row_size = max(span_dim, hidden_size)

    def forward(
        self, vectors: Tensor, mention_scores: Tensor, evidence_for: Callable[[Tensor], Evidence]
    ) -> Ranking:
        """Takes spans in text order. `evidence_for` gets (pairs, 2), the later span first."""
        # Shape: (spans, candidates)
        antecedents, coarse = self.coarse_scorer(vectors, mention_scores, self.max_antecedents)
        exists = antecedents >= 0
        # Shape: (pairs, 2)
        pairs = torch.stack([exists.nonzero()[:, 0], antecedents[exists]], dim=-1)
        if not len(pairs):
            return Ranking(antecedents, vectors.new_zeros(len(vectors), 1))
        evidence = evidence_for(pairs)
        features = torch.cat([self.distance(pairs[:, 0] - pairs[:, 1]), evidence.features], dim=-1)

        def rank(vectors: Tensor) -> Ranking:
            score = partial(self.pair_scorer.score, self.pair_scorer.prepare(vectors))
            fine = in_chunks(score, pairs, features, row_size=self._row_size).squeeze(-1)
            scores = coarse.masked_scatter(exists, coarse[exists] + fine + evidence.scores)
            return Ranking(antecedents, nn.functional.pad(scores, (1, 0)))

        ranking = rank(vectors)
        for _ in range(self.inference_order - 1):
            assert self.gate is not None
            vectors = self.gate(vectors, expected_antecedents(vectors, ranking))
            ranking = rank(vectors)
        return ranking


def expected_antecedents(vectors: Tensor, ranking: Ranking) -> Tensor:
    """The mean vector of each span's choices, by their probability. "None" is the span itself."""
    itself = torch.arange(len(vectors), device=vectors.device)
    choices = torch.column_stack([itself, ranking.antecedents.clamp(min=0)])
    weights = ranking.scores.softmax(dim=-1)
    return nn.functional.embedding_bag(choices, vectors, per_sample_weights=weights, mode="sum")
