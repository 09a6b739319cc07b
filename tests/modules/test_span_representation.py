import math

import torch

from slovene_coref.modules.span_representation import SpanRepresentation


def test_first_last_and_weighted_mean():
    module = SpanRepresentation(2)
    module.attention.weight.data = torch.tensor([[math.log(3), 0]])
    tokens = torch.tensor([[0.0, 4], [1, 8], [0, 5]])
    # The weights in the first span are 1/4 and 3/4.
    expected = torch.tensor([[0, 4, 1, 8, 0.75, 7], [0, 5, 0, 5, 0, 5]])
    torch.testing.assert_close(module(tokens, torch.tensor([[0, 2], [2, 3]])), expected)
