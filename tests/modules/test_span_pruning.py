import pytest
import torch

from slovene_coref.document import Document
from slovene_coref.modules.sentence_lstm import sentence_indices
from slovene_coref.modules.span_pruning import enumerate_spans, prune_spans
from slovene_coref.text.tokens import Tokens

HEADLINE = Document.from_sentences([["Ana", "spi"], ["Kranj"]])


def test_spans_keep_to_their_width_and_sentence():
    tokens = Tokens.of(HEADLINE)
    sentences = sentence_indices(tokens, torch.device("cpu"))
    assert enumerate_spans(tokens, 2).tolist() == [[0, 1], [0, 2], [1, 2], [1, 3], [2, 3]]
    assert enumerate_spans(tokens, 9, sentences).tolist() == [[0, 1], [0, 2], [1, 2], [2, 3]]


def test_no_span_begins_or_ends_on_an_added_full_stop():
    tokens = Tokens.of(HEADLINE, "senticoref")
    assert tokens.forms == ("Ana", "spi", ".", "Kranj")
    assert enumerate_spans(tokens, 2).tolist() == [[0, 1], [0, 2], [1, 2], [3, 4]]


@pytest.mark.parametrize(("allow_crossing", "rows"), [(True, [0, 2]), (False, [1, 2])])
def test_a_crossing_span_gives_way_to_a_nested_one(allow_crossing, rows):
    spans = torch.tensor([[0, 2], [1, 2], [1, 3], [4, 5]])
    assert prune_spans(spans, torch.tensor([3.0, 2, 4, 1]), 2, allow_crossing).tolist() == rows


def test_pruning_looks_past_any_number_of_crossing_spans():
    spans = torch.tensor([[0, 2], *([1, end] for end in range(3, 30)), [40, 41]])
    scores = -torch.arange(len(spans)).float()
    assert prune_spans(spans, scores, 2, False).tolist() == [0, len(spans) - 1]
