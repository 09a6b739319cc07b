from collections.abc import Callable
from typing import Any

import torch
from allennlp.data import Vocabulary
from allennlp.models import Model
from allennlp.modules import TextFieldEmbedder
from torch import Tensor

from slovene_coref.document import Span
from slovene_coref.models.ranking_model import RankingModel
from slovene_coref.modules.pair_scorer import PairScorer
from slovene_coref.modules.precision import Precision
from slovene_coref.modules.span_representation import SpanRepresentation
from slovene_coref.text.tokens import Tokens


@Model.register("mention_ranker")
class MentionRanker(RankingModel):
    """The neural model of Klemen and Žitnik (2022), section 4.3. It links given mentions.

    # Parameters

    hidden_size : The first hidden layer of the pair scorer; the second is half as wide.
    loss, max_antecedents : See `RankingModel`.
    """

    def __init__(
        self,
        vocab: Vocabulary,
        text_field_embedder: TextFieldEmbedder,
        hidden_size: int = 1024,
        dropout: float = 0.2,
        precision: Precision = "auto",
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, text_field_embedder=text_field_embedder, **kwargs)
        self.span_representation = SpanRepresentation(text_field_embedder.get_output_dim())
        self.dropout = torch.nn.Dropout(dropout)
        self.pair_scorer = PairScorer(
            self.span_representation.get_output_dim(), hidden_size, dropout, precision=precision
        )

    def scorer(
        self, embeddings: Tensor, tokens: Tokens, spans: list[Span]
    ) -> Callable[[Tensor], Tensor]:
        bounds = torch.tensor(spans, device=embeddings.device)
        # Shape: (mentions, span width)
        vectors = self.dropout(self.span_representation(embeddings, bounds))

        def score(pairs: Tensor) -> Tensor:
            used, pairs = pairs.unique(return_inverse=True)
            return self.pair_scorer(vectors[used], pairs)

        return score
