"""The span vectors of Lee et al. (2017), kept as the tables that their parts are drawn from."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from slovene_coref.modules.span_representation import attend_to_spans


class SpanTables(NamedTuple):
    """A span's vector is `[first token, last token, width, head]`.

    A linear layer on that vector is a sum of four terms, and attention is linear in its values.
    So the layer can run on the tables, once a token, and not once for each of a token's spans.
    """

    firsts: Tensor  # (tokens, width)
    lasts: Tensor  # (tokens, width)
    widths: Tensor  # (max_span_width, width); wider spans take the last row
    heads: Tensor  # (tokens, width)
    attention: Tensor  # (tokens,)

    def parts(self, spans: Tensor) -> list[Tensor]:
        """The four parts of each of the half-open (spans, 2)."""
        starts, ends = spans.unbind(dim=-1)
        return [
            self.firsts.index_select(0, starts),
            self.lasts.index_select(0, ends - 1),
            self.widths.index_select(0, (ends - starts).clamp(max=len(self.widths)) - 1),
            attend_to_spans(self.heads, self.attention, spans),
        ]

    def vectors(self, spans: Tensor) -> Tensor:
        return torch.cat(self.parts(spans), dim=-1)

    def through(self, layer: nn.Linear) -> "SpanTables":
        """Tables whose `parts` add up to `layer(self.vectors(spans))`."""
        tables = self.firsts, self.lasts, self.widths, self.heads
        weights = layer.weight.split([table.size(-1) for table in tables], dim=-1)
        firsts, lasts, widths, heads = (
            (table @ weight.T).float() for table, weight in zip(tables, weights, strict=True)
        )
        return SpanTables(firsts, lasts, widths + layer.bias, heads, self.attention)
