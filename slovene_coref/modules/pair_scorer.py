from typing import NamedTuple

from torch import Tensor, nn

from slovene_coref.modules.precision import Precision, autocast


class PreparedSpans(NamedTuple):
    """Span vectors, with their terms of the first layer in either role."""

    vectors: Tensor
    as_mention: Tensor
    as_antecedent: Tensor


class PairScorer(nn.Module):
    """Two hidden layers on `[mention, antecedent, mention * antecedent, features]`.

    The first layer is a sum of parts, so the parts that see one span run once a span, not once a
    pair.
    """

    def __init__(
        self,
        span_dim: int,
        hidden_size: int,
        dropout: float,
        feature_dim: int = 0,
        outputs: int = 1,
        precision: Precision = "auto",
    ) -> None:
        super().__init__()
        self.from_mention = nn.Linear(span_dim, hidden_size)
        self.from_antecedent = nn.Linear(span_dim, hidden_size, bias=False)
        self.from_product = nn.Linear(span_dim, hidden_size, bias=False)
        self.from_features = (
            nn.Linear(feature_dim, hidden_size, bias=False) if feature_dim else None
        )
        self.hidden = nn.Sequential(
            nn.ReLU(), nn.Dropout(dropout), nn.Linear(hidden_size, hidden_size // 2), nn.ReLU()
        )
        self.output = nn.Linear(hidden_size // 2, outputs)
        self.precision = precision

    def forward(self, spans: Tensor, pairs: Tensor, features: Tensor | None = None) -> Tensor:
        """Scores (pairs, 2), each a mention's and an antecedent's row of (spans, span_dim)."""
        return self.score(self.prepare(spans), pairs, features)

    def prepare(self, spans: Tensor) -> PreparedSpans:
        """The work that is done once a span, for callers that `score` their pairs in chunks."""
        with autocast(spans.device, self.precision):
            return PreparedSpans(
                spans, self.from_mention(spans).float(), self.from_antecedent(spans).float()
            )

    def score(self, spans: PreparedSpans, pairs: Tensor, features: Tensor | None = None) -> Tensor:
        mentions, antecedents = pairs.unbind(dim=-1)
        vectors = spans.vectors
        product = vectors.index_select(0, mentions) * vectors.index_select(0, antecedents)
        with autocast(vectors.device, self.precision):
            # Shape: (pairs, hidden_size)
            hidden = (
                spans.as_mention.index_select(0, mentions)
                + spans.as_antecedent.index_select(0, antecedents)
                + self.from_product(product)
            )
            if self.from_features is not None:
                hidden = hidden + self.from_features(features)
            hidden = self.hidden(hidden)
        # Shape: (pairs, outputs)
        return self.output(hidden.float())
