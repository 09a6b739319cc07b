import numpy as np
import pytest

from slovene_coref import Document
from slovene_coref.decoding import follow_best_antecedents


def test_mentions_follow_their_best_antecedent():
    document = Document.from_sentences([["Ana", "Bor", "ona", "jo"]])
    mentions = [document.mention_of_words(i, i + 1) for i in range(4)]
    antecedents = np.array([[-1, -1, -1], [0, -1, -1], [1, 0, -1], [2, 1, 0]])
    probabilities = np.array(
        [[1, 0, 0, 0], [0.9, 0.1, 0, 0], [0.1, 0.2, 0.7, 0], [0.1, 0.5, 0.1, 0.3]]
    )
    ana, bor = follow_best_antecedents(mentions, antecedents, probabilities)
    assert [mention.text for mention in ana.mentions] == ["Ana", "ona", "jo"]
    assert [mention.confidence for mention in ana.mentions] == pytest.approx([1, 0.7, 0.8])
    assert [mention.text for mention in bor.mentions] == ["Bor"]
