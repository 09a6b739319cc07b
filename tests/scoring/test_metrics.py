import random
from itertools import combinations

import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment

from slovene_coref.scoring.assignment import best_pairs
from slovene_coref.scoring.metrics import METRICS, Overlap, links, non_links
from slovene_coref.scoring.scorer import Scorer
from slovene_coref.scoring.significance import intervals, paired_test


def scorer_of(*documents, rules="strict"):
    scorer = Scorer(rules=rules)
    for key, response in documents:
        scorer.add(key.split(), response.split())  # a letter is a mention
    return scorer


@pytest.mark.parametrize(
    ("metric", "precision", "recall"),
    [
        ("muc", 2 / 5, 2 / 5),
        ("bcub", (4 / 2 + 1 / 2 + 1 / 2 + 4 / 4) / 8, (4 / 3 + 1 / 3 + 1 / 4 + 4 / 4) / 7),
        ("ceafe", (4 / 5 + 4 / 8) / 3, (4 / 5 + 4 / 8) / 2),
        ("ceafm", 4 / 8, 4 / 7),
        ("lea", (2 + 4 / 6) / 8, (3 / 3 + 4 / 6) / 7),
        ("blanc", (2 / 8 + 8 / 20) / 2, (2 / 9 + 8 / 12) / 2),
        ("mentions", 6 / 8, 6 / 7),
    ],
)
def test_a_case_worked_out_on_paper(metric, precision, recall):
    score = scorer_of(("abc defg", "ab cd fghi")).score(metric)
    assert score[:2] == pytest.approx((precision, recall))


def test_pooling_weighs_documents_by_size_and_averaging_does_not():
    scorer = scorer_of(("abcd", "abcd"), ("ab", "a b"))
    assert scorer.score("muc").recall == 3 / 4
    assert scorer.score("muc", "document").recall == 1 / 2


@pytest.mark.parametrize("average", ["corpus", "document"])
def test_an_empty_denominator_scores_zero(average):
    for scorer in (scorer_of(), scorer_of(("", "")), scorer_of(("ab", ""))):
        assert {scorer.score(metric, average) for metric in METRICS} == {(0, 0, 0)}


def test_the_official_scorers_differ_on_blanc_without_links():
    assert scorer_of(("a b c", "ab c"), rules="conll").score("blanc").precision == 1
    assert scorer_of(("a b c", "ab c"), rules="corefud").score("blanc").precision == 1 / 2


def test_blanc_counts_what_a_list_of_all_pairs_would():
    rng = random.Random(0)
    for _ in range(50):
        sides = [{m: rng.randrange(4) for m in rng.sample(range(12), 9)} for _ in range(2)]
        overlap = Overlap.of(*([[m for m in s if s[m] == c] for c in {*s.values()}] for s in sides))
        for part, together in ((links, True), (non_links, False)):
            key, response = (
                {(a, b) for a, b in combinations(sorted(s), 2) if (s[a] == s[b]) == together}
                for s in sides
            )
            hits = len(key & response)
            assert part(overlap) == (hits, len(key), hits, len(response))


@pytest.mark.parametrize(("size", "edges"), [(5, 8), (300, 250), (300, 1200)])
def test_the_sparse_pairing_is_as_good_as_the_dense_one(size, edges):
    rng = random.Random(size)
    weights = {
        (rng.randrange(size), rng.randrange(size)): rng.uniform(0.1, 1) for _ in range(edges)
    }
    matrix = np.zeros((size, size))
    matrix[*zip(*weights, strict=True)] = list(weights.values())
    best = matrix[linear_sum_assignment(matrix, maximize=True)].sum()
    assert sum(weights[pair] for pair in best_pairs(weights)) == pytest.approx(best)


def test_an_interval_is_the_binomial_one_for_documents_that_are_right_or_wrong():
    scorer = scorer_of(*[("ab", "ab"), ("ab", "cd")] * 50)
    assert intervals(scorer, "corpus", 2000)["conll"] == pytest.approx((0.4, 0.6), abs=0.015)


def test_the_paired_test_is_the_sign_test_for_such_documents():
    good, bad = ("ab", "ab"), ("ab", "cd")
    first, second = scorer_of(*[good] * 10), scorer_of(*[good] * 6, *[bad] * 4)
    difference = paired_test(first, second, "corpus", 4000)["conll"]
    assert difference.f1 == pytest.approx(0.4)
    assert difference.p_value == pytest.approx(2 / 2**4, abs=0.02)
    assert paired_test(first, first, "document", 100)["lea"] == (0, (0, 0), 1)
