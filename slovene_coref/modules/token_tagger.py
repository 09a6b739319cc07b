import torch
from torch import Tensor, nn

from slovene_coref.linking.network import ENDS, NAME, NOMINAL, STARTS


class TokenTagger(nn.Module):
    """Marks the boundaries of mentions, and what is needed to name a chain."""

    def __init__(self, width: int, entity_types: int) -> None:
        super().__init__()
        self.hidden = nn.Sequential(nn.Linear(width, width // 2), nn.GELU())
        self.output = nn.Linear(width // 2, NAME.start + 1 + entity_types)
        with torch.no_grad():
            self.output.bias[[STARTS, ENDS]] = -2.0  # about one token in eight
            # A corpus without tags leaves these as they start: nominal, no case and no name.
            self.output.weight[NOMINAL:] = self.output.bias[NOMINAL:] = 0
            self.output.bias[[NOMINAL, NAME.start]] = 1.0

    def forward(self, states: Tensor) -> Tensor:
        """From (tokens, width) to (tokens, logits), with the columns of `linking.network`."""
        return self.output(self.hidden(states))
