from math import log

import pytest
import torch

from slovene_coref.modules.antecedent_loss import antecedent_loss, gold_antecedents


@pytest.mark.parametrize(
    ("kind", "expected"), [("marginal", -log(0.75)), ("mean", -(log(0.5) + log(0.25)) / 2)]
)
def test_losses_worked_out_by_hand(kind, expected):
    scores = torch.tensor([[1.0, 2, 1, 0]]).log()
    gold = torch.tensor([[False, True, True, False]])
    assert antecedent_loss(scores, gold, kind).item() == pytest.approx(expected)


def test_padding_and_non_mentions_are_never_gold():
    antecedents = torch.tensor([[-1, -1], [0, -1], [1, 0], [2, 0]])
    gold = gold_antecedents(torch.tensor([7, -1, -1, 7]), antecedents)
    assert gold.nonzero().tolist() == [[3, 1]]
