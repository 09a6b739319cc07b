import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import PackedSequence, pack_padded_sequence, pad_sequence

from slovene_coref.text.tokens import Tokens


def sentence_indices(tokens: Tokens, device: torch.device) -> Tensor:
    """Each token's place in `document.sentences`. A sentence of emoji may have no tokens."""
    starts = torch.tensor([start for start, _ in tokens.document.sentences], device=device)
    words = torch.tensor(tokens.word_indices, device=device)
    return torch.bucketize(words, starts, right=True) - 1


class SentenceLstm(nn.Module):
    """A BiLSTM that reads each sentence of a document on its own, and all of them side by side."""

    def __init__(
        self, input_dim: int, hidden_size: int, layers: int = 1, dropout: float = 0.0
    ) -> None:
        super().__init__()
        between_layers = dropout if layers > 1 else 0.0
        self.lstm = nn.LSTM(
            input_dim, hidden_size, layers, dropout=between_layers, bidirectional=True
        )

    def get_output_dim(self) -> int:
        return 2 * self.lstm.hidden_size

    def forward(self, embeddings: Tensor, sentences: Tensor) -> Tensor:
        """From (tokens, input_dim) and each token's sentence to (tokens, 2 * hidden_size)."""
        lengths = sentences.unique_consecutive(return_counts=True)[1].tolist()
        # Packing positions, not vectors, spares a padded copy of the document.
        positions = torch.arange(len(embeddings), device=embeddings.device).split(lengths)
        order = pack_padded_sequence(pad_sequence(positions), lengths, enforce_sorted=False)
        states, _ = self.lstm(PackedSequence(embeddings[order.data], order.batch_sizes))
        return states.data[order.data.argsort()]
