from typing import Any

import torch
from allennlp.data import TextFieldTensors, Vocabulary
from allennlp.models import Model
from allennlp.modules import TextFieldEmbedder
from torch import Tensor

from slovene_coref.document import Chain, Document
from slovene_coref.errors import InputError
from slovene_coref.text.tokens import Tokens
from slovene_coref.training.coref_scores import CorefScores


class CorefModel(Model):
    """What all our models share. A model adds `loss` and `find_chains`, each for one document.

    `find_chains` never sees the gold chains, and neither method sees padding or other documents.
    """

    default_predictor = "slovene_coref"
    detects_mentions = False

    def __init__(
        self, vocab: Vocabulary, text_field_embedder: TextFieldEmbedder | None = None, **kwargs: Any
    ) -> None:
        super().__init__(vocab, **kwargs)
        self.text_field_embedder = text_field_embedder
        self.scores = CorefScores()

    @property
    def learns_from_raw_text(self) -> bool:
        return False

    def loss(self, embeddings: Tensor, tokens: Tokens) -> Tensor:
        """The loss on an annotated document, whose `embeddings` are (tokens, width)."""
        raise NotImplementedError

    def find_chains(self, embeddings: Tensor, tokens: Tokens) -> list[Chain]:
        """The chains of a document, on its given mentions if it has them."""
        raise NotImplementedError

    def forward(self, text: TextFieldTensors, tokens: list[Tokens]) -> dict[str, Any]:
        documents = list(zip(self.embed(text, tokens), tokens, strict=True))
        output: dict[str, Any] = {}
        unannotated = [t.document.id for t in tokens if not t.document.annotated]
        if self.training and unannotated and not self.learns_from_raw_text:
            raise InputError(f"document {unannotated[0]!r} has no 'clusters' to learn from")
        if self.training or not unannotated:
            losses = (self.loss(*document) for document in documents if len(document[1]))
            output["loss"] = sum(losses, self._zero()) / len(documents)
        if not self.training:
            output["document"] = [self._resolve(*document) for document in documents]
        return output

    def embed(self, text: TextFieldTensors, tokens: list[Tokens]) -> list[Tensor]:
        embedder = self.text_field_embedder
        if embedder is None or not any(map(len, tokens)):  # some fail on a batch of no words
            weight, width = next(self.parameters()), embedder.get_output_dim() if embedder else 0
            return [weight.new_zeros(len(document), width) for document in tokens]
        batch = embedder(text)
        return [rows[: len(document)] for rows, document in zip(batch, tokens, strict=True)]

    def get_metrics(self, reset: bool = False) -> dict[str, float]:
        return {} if self.training else self.scores.get_metric(reset)

    def pool_metrics(self) -> None:
        """The trainer calls this once each worker of a distributed run has validated its share."""
        self.scores.pool()

    def _zero(self) -> Tensor:
        """A loss that reaches a parameter: with no gradient, a worker would stall the others."""
        tuned = [parameter for parameter in self.parameters() if parameter.requires_grad]
        return 0 * min(tuned or self.parameters(), key=torch.numel).sum()

    def _resolve(self, embeddings: Tensor, tokens: Tokens) -> Document:
        gold = tokens.document
        question = (gold if self.detects_mentions else gold.with_given_mentions()).without_chains()
        with torch.no_grad():
            answer = question.with_chains(
                self.find_chains(embeddings, tokens.of_document(question))
            )
        if gold.annotated:
            self.scores(gold, answer)
        return answer
