from collections.abc import Callable
from typing import Any

import torch
from allennlp.data import Vocabulary
from torch import Tensor

from slovene_coref.decoding import follow_best_antecedents
from slovene_coref.document import Chain, Span
from slovene_coref.models.coref_model import CorefModel
from slovene_coref.modules.antecedent_loss import AntecedentLoss, antecedent_loss, gold_choices
from slovene_coref.text.tokens import Tokens

_PAIRS_AT_ONCE = 16_384


class RankingModel(CorefModel):
    """Mention ranking (Klemen and Žitnik 2022, section 4.1), given a way to score pairs.

    # Parameters

    loss : `"marginal"` or `"mean"`, over a mention's gold antecedents.
    max_antecedents : How many earlier mentions a mention is compared with.
    """

    def __init__(
        self,
        vocab: Vocabulary,
        loss: AntecedentLoss = "marginal",
        max_antecedents: int = 500,
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, **kwargs)
        self.loss_kind = loss
        self.max_antecedents = max_antecedents

    def scorer(
        self, embeddings: Tensor, tokens: Tokens, spans: list[Span]
    ) -> Callable[[Tensor], Tensor]:
        """A function from (pairs, 2) of `spans`, the later first, to (pairs, 1) scores."""
        raise NotImplementedError

    def loss(self, embeddings: Tensor, tokens: Tokens) -> Tensor:
        chain_ids = tokens.gold_chain_ids()
        if not chain_ids:
            return embeddings.new_zeros(())
        antecedents, scores = self._score(embeddings, tokens, list(chain_ids))
        gold = gold_choices(antecedents.new_tensor(list(chain_ids.values())), antecedents)
        return antecedent_loss(scores, gold, self.loss_kind).mean()

    def find_chains(self, embeddings: Tensor, tokens: Tokens) -> list[Chain]:
        if not (mentions := tokens.document.given_mentions):
            return []
        antecedents, scores = self._score(embeddings, tokens, list(map(tokens.span_of, mentions)))
        probabilities = scores.softmax(dim=-1)
        return follow_best_antecedents(
            mentions, antecedents.numpy(force=True), probabilities.numpy(force=True)
        )

    def _score(
        self, embeddings: Tensor, tokens: Tokens, spans: list[Span]
    ) -> tuple[Tensor, Tensor]:
        """Each mention's candidates, nearest first, and their scores after a 0 for "none"."""
        device = embeddings.device
        # Shape: (mentions, candidates)
        distances = torch.arange(1, min(len(spans), self.max_antecedents + 1), device=device)
        antecedents = (torch.arange(len(spans), device=device)[:, None] - distances).clamp(min=-1)
        exists = antecedents >= 0
        # Shape: (pairs, 2)
        pairs = torch.stack([exists.nonzero()[:, 0], antecedents[exists]], dim=-1)
        pair_scores = map(self.scorer(embeddings, tokens, spans), pairs.split(_PAIRS_AT_ONCE))
        scores = embeddings.new_full(exists.shape, -torch.inf)
        scores = scores.masked_scatter(exists, torch.cat(list(pair_scores)))
        return antecedents, torch.nn.functional.pad(scores, (1, 0))
