import torch
from torch import Tensor, nn

from slovene_coref.linking.features import PairFeatures
from slovene_coref.linking.network import Floats, Integers
from slovene_coref.modules.pair_scorer import PairScorer
from slovene_coref.modules.precision import Precision
from slovene_coref.modules.span_scorer import SpanScorer
from slovene_coref.modules.token_tagger import TokenTagger


class LinkingHeads(nn.Module):
    """All of `detect_and_link` above its token states, and so the same for any encoder.

    `score_spans` and `score_pairs` serve the numpy pipeline, as `linking.network.Heads`.
    """

    def __init__(
        self, token_dim: int, span_dim: int, entity_types: int, dropout: float, precision: Precision
    ) -> None:
        super().__init__()
        self.token_tagger = TokenTagger(token_dim, entity_types)
        self.span_scorer = SpanScorer(token_dim, span_dim, entity_types, dropout, precision)
        self.pair_scorer = PairScorer(
            span_dim, span_dim, dropout / 2, PairFeatures.WIDTH, outputs=2, precision=precision
        )

    def score_spans(self, states: Floats, spans: Integers) -> tuple[Floats, Floats]:
        vectors, logits = self.span_scorer(self.tensor(states), self.tensor(spans))
        return vectors.numpy(force=True), logits.numpy(force=True)

    def score_pairs(self, vectors: Floats, pairs: Integers, features: Floats) -> Floats:
        return self.pair_scorer(*map(self.tensor, (vectors, pairs, features))).numpy(force=True)

    def tensor(self, values: object) -> Tensor:
        return torch.as_tensor(values, device=self.token_tagger.output.weight.device)
