from math import log

import numpy as np
import pytest
import torch

from slovene_coref.document import Chain, Document
from slovene_coref.training.link_scores import LinkScores
from slovene_coref.training.sentence_links import gold_links, link_loss, noisy_links


def annotated(sentences, chains):
    document = Document.from_sentences([sentence.split() for sentence in sentences])
    return document.with_chains(
        Chain(tuple(document.mention_of_words(word, word + 1) for word in chain))
        for chain in chains
    )


STORY = annotated(["Ana spi", "Kranj raste", "Ona hvali svojo"], [[0, 4, 6], [2]])


def test_a_sentence_is_linked_to_itself_only_by_two_mentions():
    assert gold_links(STORY).astype(int).tolist() == [[0, 0, 1], [0, 0, 0], [1, 0, 1]]


@pytest.mark.parametrize(("noise", "flips"), [(0, 0), (0.09, 19), (1, 210)])
def test_noise_flips_its_share_of_the_pairs(noise, flips):
    document = annotated(["Ana spi"] * 20, [range(0, 20, 2)])
    links = noisy_links(document, noise)
    assert np.tril(links != gold_links(document)).sum() == flips
    assert (links == links.T).all()
    assert (links == noisy_links(document, noise)).all()


def test_linked_pairs_weigh_more():
    # Two of the six pairs are linked, and each has the probability 1/2.
    loss = link_loss(torch.zeros(3, 3), STORY, positive_weight=3)
    assert loss.item() == pytest.approx((2 * 3 + 4) * log(2) / 6)


def test_scores_count_each_pair_once():
    scores = LinkScores()
    predicted = torch.tensor([[1, 1, 1], [1, 0, 0], [1, 0, 0]]).bool()
    scores(predicted, torch.from_numpy(gold_links(STORY)))
    expected = {"precision": 1 / 3, "recall": 1 / 2, "f1": 2 / 5, "accuracy": 3 / 6}
    assert scores.get_metric(reset=True) == pytest.approx(expected)
    assert set(scores.get_metric().values()) == {0}
