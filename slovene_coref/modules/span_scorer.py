import torch
from torch import Tensor, nn

from slovene_coref.linking.network import IS_MENTION, TYPE
from slovene_coref.modules.precision import Precision, autocast

# Each is a feature "at least this many tokens".
_WIDTHS = (2, 3, 4, 5, 6, 8, 11, 16, 24)


class SpanScorer(nn.Module):
    """Gives a span of any length a vector, and decides if it is a mention and of what type."""

    widths: Tensor

    def __init__(
        self,
        input_dim: int,
        span_dim: int,
        entity_types: int,
        dropout: float,
        precision: Precision = "auto",
    ) -> None:
        super().__init__()
        self.register_buffer("widths", torch.tensor(_WIDTHS), persistent=False)
        self.from_tokens = nn.Linear(4 * input_dim, 2 * span_dim)
        self.from_width = nn.Linear(len(_WIDTHS), 2 * span_dim, bias=False)
        self.hidden = nn.Sequential(
            nn.GELU(), nn.Dropout(dropout), nn.Linear(2 * span_dim, span_dim, bias=False)
        )
        self.norm = nn.LayerNorm(span_dim)
        self.output = nn.Sequential(nn.GELU(), nn.Linear(span_dim, TYPE.start + entity_types))
        with torch.no_grad():
            self.output[1].bias[IS_MENTION] = -3.0
            # A corpus without types leaves them tied, which reads as "no type".
            self.output[1].weight[TYPE] = self.output[1].bias[TYPE] = 0
        self.precision = precision

    def forward(self, states: Tensor, spans: Tensor) -> tuple[Tensor, Tensor]:
        """From (tokens, width) and half-open (spans, 2) to each span's vector and logits."""
        starts, ends = spans[:, 0], spans[:, 1]
        # Shape: (spans, 1)
        widths = (ends - starts)[:, None]
        # Shape: (spans, input_dim)
        first, last = states.index_select(0, starts), states.index_select(0, ends - 1)
        sums = states.cumsum(dim=0)
        mean = (sums.index_select(0, ends - 1) - sums.index_select(0, starts) + first) / widths
        with autocast(states.device, self.precision):
            hidden = self.from_tokens(torch.cat([first, last, mean, first * last], dim=-1))
            hidden = self.hidden(hidden + self.from_width((widths >= self.widths).float()))
        vectors = self.norm(hidden.float())
        return vectors, self.output(vectors)
