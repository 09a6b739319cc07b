"""The two baselines that learn nothing."""

from typing import Any

import torch
from allennlp.data import Vocabulary
from allennlp.models import Model
from torch import Tensor

from slovene_coref.document import Chain
from slovene_coref.models.coref_model import CorefModel
from slovene_coref.text.tokens import Tokens


class TrivialModel(CorefModel):
    def __init__(self, vocab: Vocabulary, **kwargs: Any) -> None:
        super().__init__(vocab, **kwargs)
        # AllenNLP's trainer and predictor both need a parameter to hold on to.
        self.placeholder = torch.nn.Parameter(torch.zeros(()))

    def loss(self, embeddings: Tensor, tokens: Tokens) -> Tensor:
        return embeddings.new_zeros(())


@Model.register("each_in_own")
class EachInOwn(TrivialModel):
    """Every mention is a chain of its own."""

    def find_chains(self, embeddings: Tensor, tokens: Tokens) -> list[Chain]:
        return [Chain((mention,)) for mention in tokens.document.given_mentions or ()]


@Model.register("all_in_one")
class AllInOne(TrivialModel):
    """All mentions form one chain."""

    def find_chains(self, embeddings: Tensor, tokens: Tokens) -> list[Chain]:
        mentions = tokens.document.given_mentions
        return [Chain(mentions)] if mentions else []
