import numpy as np
import pytest

from slovene_coref.linking.candidates import candidate_antecedents, candidate_spans, pairs_of
from slovene_coref.linking.spelling import spell


def test_spans_nest_and_have_no_width_limit():
    spans = candidate_spans(np.array([0, 2]), np.array([2, 500]))
    assert spans.tolist() == [[0, 3], [0, 501], [2, 3], [2, 501]]


def test_every_earlier_mention_of_a_short_text_is_a_candidate():
    antecedents = candidate_antecedents([spell(("Ana",))] * 3)
    assert pairs_of(antecedents).tolist() == [[1, 0], [2, 1], [2, 0]]


@pytest.mark.parametrize(
    ("first", "last"), [("Janez Novak", "Novaku"), ("Ana", "Ani"), ("Vietnama", "Vietnam")]
)
def test_a_namesake_is_a_candidate_at_any_distance(first, last):
    spellings = [spell(tuple(first.split())), *[spell(("on",))] * 1000, spell((last,))]
    candidates = candidate_antecedents(spellings)
    assert 0 in candidates[-1]
    assert candidates.shape[1] == 64
