"""The losses of mention ranking."""

from typing import Literal

import torch
from torch import Tensor

# "marginal" asks for any gold antecedent (Lee et al. 2017). "mean" asks for each of them, as the
# code of Klemen and Žitnik (2022) does.
AntecedentLoss = Literal["marginal", "mean"]


def gold_antecedents(chain_ids: Tensor, antecedents: Tensor) -> Tensor:
    """Which of (mentions, candidates) corefer. -1 is padding, and the chain of a non-mention."""
    return (chain_ids[antecedents] == chain_ids[:, None]) & (
        (antecedents >= 0) & (chain_ids[:, None] >= 0)
    )


def gold_choices(chain_ids: Tensor, antecedents: Tensor) -> Tensor:
    """`gold_antecedents` after a column for "none", which is right where nothing else is."""
    gold = gold_antecedents(chain_ids, antecedents)
    return torch.cat([~gold.any(dim=-1, keepdim=True), gold], dim=-1)


def antecedent_loss(scores: Tensor, gold: Tensor, kind: AntecedentLoss = "marginal") -> Tensor:
    """The loss of each mention. Both are (mentions, choices); each row has a gold choice."""
    log_probabilities = scores.log_softmax(dim=-1)
    if kind == "marginal":
        return -log_probabilities.masked_fill(~gold, -torch.inf).logsumexp(dim=-1)
    return -log_probabilities.masked_fill(~gold, 0).sum(dim=-1) / gold.sum(dim=-1)
