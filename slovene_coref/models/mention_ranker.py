from typing import Any

import torch
from allennlp.data import Vocabulary
from allennlp.models import Model
from allennlp.modules import TextFieldEmbedder
from torch import Tensor

from slovene_coref.decoding import follow_best_antecedents
from slovene_coref.document import Chain, Span
from slovene_coref.models.coref_model import CorefModel
from slovene_coref.modules.antecedent_loss import AntecedentLoss, antecedent_loss, gold_antecedents
from slovene_coref.modules.pair_scorer import PairScorer
from slovene_coref.modules.precision import Precision
from slovene_coref.modules.span_representation import SpanRepresentation
from slovene_coref.text.tokens import Tokens

_PAIRS_AT_ONCE = 16_384


@Model.register("mention_ranker")
class MentionRanker(CorefModel):
    """The neural model of Klemen and Žitnik (2022), section 4.3. It links given mentions.

    # Parameters

    hidden_size : The first hidden layer of the pair scorer; the second is half as wide.
    loss : `"marginal"` or `"mean"`, over a mention's gold antecedents.
    max_antecedents : How many earlier mentions a mention is compared with.
    """

    def __init__(
        self,
        vocab: Vocabulary,
        text_field_embedder: TextFieldEmbedder,
        hidden_size: int = 1024,
        dropout: float = 0.2,
        loss: AntecedentLoss = "marginal",
        max_antecedents: int = 500,
        precision: Precision = "auto",
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, text_field_embedder, **kwargs)
        self.span_representation = SpanRepresentation(text_field_embedder.get_output_dim())
        self.dropout = torch.nn.Dropout(dropout)
        self.pair_scorer = PairScorer(
            self.span_representation.get_output_dim(), hidden_size, dropout, precision=precision
        )
        self.loss_kind = loss
        self.max_antecedents = max_antecedents

    def loss(self, embeddings: Tensor, tokens: Tokens) -> Tensor:
        chain_ids = tokens.gold_chain_ids()
        if not chain_ids:
            return embeddings.new_zeros(())
        antecedents, scores = self._score(embeddings, list(chain_ids))
        gold = gold_antecedents(antecedents.new_tensor(list(chain_ids.values())), antecedents)
        # Shape: (mentions, 1 + candidates)
        gold = torch.cat([~gold.any(dim=-1, keepdim=True), gold], dim=-1)
        return antecedent_loss(scores, gold, self.loss_kind).mean()

    def find_chains(self, embeddings: Tensor, tokens: Tokens) -> list[Chain]:
        if not (mentions := tokens.document.given_mentions):
            return []
        antecedents, scores = self._score(embeddings, list(map(tokens.span_of, mentions)))
        probabilities = scores.softmax(dim=-1)
        return follow_best_antecedents(
            mentions, antecedents.numpy(force=True), probabilities.numpy(force=True)
        )

    def _score(self, embeddings: Tensor, spans: list[Span]) -> tuple[Tensor, Tensor]:
        """Each mention's candidates, nearest first, and their scores after a 0 for "none"."""
        device = embeddings.device
        # Shape: (mentions, span width)
        vectors = self.span_representation(embeddings, torch.tensor(spans, device=device))
        vectors = self.dropout(vectors)
        # Shape: (mentions, candidates)
        distances = torch.arange(1, min(len(spans), self.max_antecedents + 1), device=device)
        antecedents = (torch.arange(len(spans), device=device)[:, None] - distances).clamp(min=-1)
        exists = antecedents >= 0
        # Shape: (pairs, 2)
        pairs = torch.stack([exists.nonzero()[:, 0], antecedents[exists]], dim=-1)
        pair_scores = [self._score_pairs(vectors, some) for some in pairs.split(_PAIRS_AT_ONCE)]
        scores = vectors.new_full(exists.shape, -torch.inf)
        scores = scores.masked_scatter(exists, torch.cat(pair_scores))
        return antecedents, torch.nn.functional.pad(scores, (1, 0))

    def _score_pairs(self, vectors: Tensor, pairs: Tensor) -> Tensor:
        used, pairs = pairs.unique(return_inverse=True)
        return self.pair_scorer(vectors[used], pairs)
