import torch
from torch import Tensor, nn

from slovene_coref.modules.chunking import in_chunks
from slovene_coref.modules.distance_embedding import DistanceEmbedding
from slovene_coref.modules.sentence_lstm import SentenceLstm, sentence_indices
from slovene_coref.text.tokens import Tokens


class SentenceLinker(nn.Module):
    """The network of SCRb (Le et al. 2019, equations 2 to 5): do two sentences share an entity?

    With `product`, equation 5 gets one more term, in `s_i * s_j`, so that it can see what two
    sentences have in common. Of several `outputs`, the first is `f(s_i, s_j)`.
    """

    def __init__(
        self,
        input_dim: int,
        hidden_size: int,
        feature_size: int,
        dropout: float,
        product: bool = False,
        outputs: int = 1,
    ) -> None:
        super().__init__()
        width = 2 * hidden_size
        self.word_lstm = SentenceLstm(input_dim, hidden_size)
        self.sentence_lstm = nn.LSTM(width, hidden_size, bidirectional=True)
        self.dropout = nn.Dropout(dropout)
        self.distance = DistanceEmbedding(feature_size)
        self.from_later = nn.Linear(width, width)
        self.from_earlier = nn.Linear(width, width, bias=False)
        self.from_distance = nn.Linear(feature_size, width, bias=False)
        self.from_product = nn.Linear(width, width, bias=False) if product else None
        self.output = nn.Linear(width, outputs)

    def forward(self, embeddings: Tensor, tokens: Tokens) -> Tensor:
        """From (tokens, input_dim) to a symmetric (sentences, sentences, outputs)."""
        pairs = self.score(self.encode(embeddings, tokens))
        later_first = torch.ones_like(pairs[..., 0], dtype=torch.bool).tril()
        return pairs.where(later_first[..., None], pairs.transpose(0, 1))

    def encode(self, embeddings: Tensor, tokens: Tokens) -> Tensor:
        """Each sentence in the context of its document: (sentences, 2 * hidden_size)."""
        sentences = sentence_indices(tokens, embeddings.device)
        words = self.word_lstm(embeddings, sentences)
        pooled = words.new_zeros(len(tokens.document.sentences), words.size(-1)).scatter_reduce(
            0, sentences[:, None].expand_as(words), words, "amax", include_self=False
        )
        return self.dropout(self.sentence_lstm(self.dropout(pooled))[0])

    def score(self, vectors: Tensor) -> Tensor:
        """Equation 5, with the later sentence in the row."""
        as_later, as_earlier = self.from_later(vectors), self.from_earlier(vectors)
        places = torch.arange(len(vectors), device=vectors.device)
        by_distance = self.from_distance(self.distance(places))

        def score_rows(rows: Tensor) -> Tensor:
            # Shape: (rows, sentences, width)
            distances = nn.functional.embedding((rows[:, None] - places).abs(), by_distance)
            hidden = as_later[rows, None] + as_earlier + distances
            if self.from_product is not None:
                hidden = hidden + self.from_product(vectors[rows, None] * vectors)
            return self.output(hidden.relu())

        return in_chunks(score_rows, places, row_size=vectors.numel())
