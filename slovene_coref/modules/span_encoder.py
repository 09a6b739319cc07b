from torch import Tensor, nn

from slovene_coref.modules.sentence_lstm import SentenceLstm
from slovene_coref.modules.span_tables import SpanTables


class SpanEncoder(nn.Module):
    """A span's ends are read in context, and its head from the embeddings (Lee et al. 2017)."""

    def __init__(
        self, input_dim: int, context: SentenceLstm | None, max_span_width: int, feature_size: int
    ) -> None:
        super().__init__()
        self.context = context
        self.attention = nn.Linear(input_dim, 1, bias=False)
        self.widths = nn.Embedding(max_span_width, feature_size)

    def get_output_dim(self) -> int:
        input_dim = self.attention.in_features
        state_dim = self.context.get_output_dim() if self.context else input_dim
        return 2 * state_dim + self.widths.embedding_dim + input_dim

    def forward(self, embeddings: Tensor, sentences: Tensor) -> SpanTables:
        """Takes (tokens, input_dim) and each token's sentence."""
        states = self.context(embeddings, sentences) if self.context else embeddings
        attention = self.attention(embeddings).squeeze(-1)
        return SpanTables(states, states, self.widths.weight, embeddings, attention)
