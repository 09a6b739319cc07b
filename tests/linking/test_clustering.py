import numpy as np
import pytest

from slovene_coref.linking.clustering import Choices, cluster, select_mentions
from slovene_coref.linking.network import Settings


def chains(follows, corefers=None, is_name=None):
    """Row i holds mention i's probabilities of following mentions 0 to i - 1."""
    count = len(follows)

    def square(rows):
        return np.array([[*row, *[0] * (count - len(row))] for row in rows], dtype=np.float32)

    antecedents = np.where(np.tri(count, k=-1), np.arange(count), -1)
    opens = 1 - square(follows).sum(axis=1)
    choices = Choices(
        np.zeros(count), opens, antecedents, square(follows), square(corefers or follows)
    )
    return cluster(list(range(count)), choices, np.array(is_name or [False] * count), Settings())


def test_a_chain_weighs_as_much_as_its_members_together():
    first, second = chains([[], [0.9], [0, 0], [0.3, 0.3, 0.4]], [[], [0.9], [0, 0], [0.5] * 3])
    assert first == pytest.approx({0: 1, 1: 0.9, 3: 0.6})
    assert list(second) == [2]


def test_a_mention_must_fit_the_whole_chain():
    follows = [[], [0.9], [0, 0], [0, 0.55, 0.45]]
    found = chains(follows, [[], [0.9], [0, 0], [0.01, 0.6, 0.6]])
    assert [list(chain) for chain in found] == [[0, 1], [2, 3]]


def test_two_names_are_not_joined_through_a_mention_between_them():
    follows = [[], [0.9], [0, 0.8]]  # "Novak", "nadzornik", "Turnšek"
    names = [True, False, True]
    assert [list(c) for c in chains(follows, [[], [0.9], [0.001, 0.8]], names)] == [[0, 1], [2]]
    assert [list(c) for c in chains(follows, [[], [0.9], [0.5, 0.8]], names)] == [[0, 1, 2]]


def test_mentions_nest_but_do_not_cross():
    spans = np.array([[0, 3], [1, 2], [2, 5], [3, 5], [6, 7]])
    assert select_mentions(spans, np.array([0.9, 0.6, 0.8, 0.7, 0.4]), 0.5) == [0, 1, 3]
