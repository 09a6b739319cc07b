from functools import partial, reduce

import torch
from torch import Tensor, nn

from slovene_coref.modules.chunking import in_chunks
from slovene_coref.modules.precision import Precision, autocast
from slovene_coref.modules.span_tables import SpanTables


class MentionScorer(nn.Module):
    """Two hidden layers on a span's vector, which is never built: see `SpanTables`."""

    def __init__(
        self, span_dim: int, hidden_size: int, dropout: float, precision: Precision = "auto"
    ) -> None:
        super().__init__()
        self.from_span = nn.Linear(span_dim, hidden_size)
        self.hidden = nn.Sequential(
            nn.ReLU(), nn.Dropout(dropout), nn.Linear(hidden_size, hidden_size // 2), nn.ReLU()
        )
        self.output = nn.Linear(hidden_size // 2, 1)
        self.precision = precision

    def forward(self, tables: SpanTables, spans: Tensor) -> Tensor:
        """A score for each of (spans, 2)."""
        if not len(spans):
            return self.output.bias[:0]
        with autocast(spans.device, self.precision):
            tables = tables.through(self.from_span)
        return in_chunks(partial(self._score, tables), spans, row_size=self.from_span.out_features)

    def _score(self, tables: SpanTables, spans: Tensor) -> Tensor:
        # Shape: (spans, hidden_size)
        hidden = reduce(torch.add, tables.parts(spans))
        with autocast(spans.device, self.precision):
            hidden = self.hidden(hidden)
        return self.output(hidden.float()).squeeze(-1)
