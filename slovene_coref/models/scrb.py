from dataclasses import replace
from typing import Any

import torch
from allennlp.data import TextFieldTensors, Vocabulary
from allennlp.models import Model
from allennlp.modules import TextFieldEmbedder
from torch import Tensor, nn

from slovene_coref.document import Document
from slovene_coref.models.coref_model import CorefModel
from slovene_coref.modules.sentence_linker import SentenceLinker
from slovene_coref.text.tokens import Tokens
from slovene_coref.training.link_scores import LinkScores
from slovene_coref.training.sentence_links import (
    SENTENCE_LINKS,
    check_sentences,
    gold_links,
    link_loss,
)


@Model.register("scrb")
class Scrb(CorefModel):
    """The sentence-level model of Le et al. (2019), section 2.2.

    It predicts no chains but `sentence_links`: for each two sentences, the probability that they
    mention the same entity.

    # Parameters

    hidden_size : Each direction of both BiLSTMs.
    feature_size : The embedding of the distance between two sentences.
    positive_weight : How many times more a linked pair weighs in the loss.
    product : Add a term in `s_i * s_j` to equation 5.
    """

    def __init__(
        self,
        vocab: Vocabulary,
        text_field_embedder: TextFieldEmbedder,
        hidden_size: int = 64,
        feature_size: int = 20,
        positive_weight: float = 2.0,
        product: bool = False,
        dropout: float = 0.1,
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, text_field_embedder, **kwargs)
        width = text_field_embedder.get_output_dim()
        self.dropout = nn.Dropout(dropout)
        self.linker = SentenceLinker(width, hidden_size, feature_size, dropout, product)
        self.positive_weight = positive_weight
        self.link_scores = LinkScores()

    def forward(self, text: TextFieldTensors, tokens: list[Tokens]) -> dict[str, Any]:
        check_sentences(tokens)
        return super().forward(text, tokens)

    def loss(self, embeddings: Tensor, tokens: Tokens) -> Tensor:
        return link_loss(self._logits(embeddings, tokens), tokens.document, self.positive_weight)

    def get_metrics(self, reset: bool = False) -> dict[str, float]:
        return {} if self.training else self.link_scores.get_metric(reset)

    def pool_metrics(self) -> None:
        self.link_scores.pool()

    def _logits(self, embeddings: Tensor, tokens: Tokens) -> Tensor:
        if not len(tokens):
            return embeddings.new_zeros(0, 0)
        return self.linker(self.dropout(embeddings), tokens).squeeze(-1)

    @torch.no_grad()
    def _resolve(self, embeddings: Tensor, tokens: Tokens) -> Document:
        gold = tokens.document
        question = gold.without_chains()
        probabilities = self._logits(embeddings, tokens.of_document(question)).sigmoid().cpu()
        if gold.annotated:
            self.link_scores(probabilities > 0.5, torch.from_numpy(gold_links(gold)))
        matrix = probabilities.double().round(decimals=4).tolist()
        return replace(question, extra={**question.extra, SENTENCE_LINKS: matrix})
