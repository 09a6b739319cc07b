import torch
from torch import Tensor, nn


class SpanRepresentation(nn.Module):
    """A span is its first token, its last, and a learned weighting of all (Lee et al. 2017)."""

    def __init__(self, input_dim: int) -> None:
        super().__init__()
        self.attention = nn.Linear(input_dim, 1, bias=False)

    def get_output_dim(self) -> int:
        return 3 * self.attention.in_features

    def forward(self, tokens: Tensor, spans: Tensor) -> Tensor:
        """Takes (tokens, width) and half-open (spans, 2), and returns (spans, 3 * width)."""
        starts, ends = spans.unbind(dim=-1)
        heads = attend_to_spans(tokens, self.attention(tokens).squeeze(-1), spans)
        return torch.cat([tokens[starts], tokens[ends - 1], heads], dim=-1)


def attend_to_spans(values: Tensor, scores: Tensor, spans: Tensor) -> Tensor:
    """Each span's mean of (tokens, width), weighted by the softmax of its tokens' scores."""
    starts, ends = spans.unbind(dim=-1)
    widths = ends - starts
    # Shape: (spans, widest span)
    positions = starts[:, None] + torch.arange(int(widths.max()), device=spans.device)
    inside = positions < ends[:, None]
    weights = scores[positions * inside].masked_fill(~inside, -torch.inf).softmax(dim=-1)
    # Shape: (spans, width). The bag sums as it gathers, so no span is padded with vectors.
    offsets = widths.cumsum(dim=0) - widths
    return nn.functional.embedding_bag(
        positions[inside], values, offsets, per_sample_weights=weights[inside], mode="sum"
    )
