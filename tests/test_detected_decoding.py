import numpy as np
import pytest

from slovene_coref.decoding import follow_best_antecedents, keep_likely_chains
from slovene_coref.document import Document

DOCUMENT = Document.from_sentences([["Ana", "ona", "in", "Kranj"]])
ANA, ONA, IN, KRANJ = MENTIONS = [DOCUMENT.mention_of_words(i, i + 1) for i in range(4)]
ANTECEDENTS = np.array([[-1], [0], [1], [2]])
PROBABILITIES = np.array([[1, 0], [0.25, 0.75], [0.625, 0.375], [0.875, 0.125]], dtype=np.float32)


def test_an_unlinked_span_must_be_a_likely_mention():
    chains = follow_best_antecedents(MENTIONS, ANTECEDENTS, PROBABILITIES)
    kept = keep_likely_chains(chains, {ANA: 0.3, ONA: 0.1, IN: 0.4, KRANJ: 0.9}, 0.5)
    found = [[(mention.text, mention.confidence) for mention in chain.mentions] for chain in kept]
    assert found == [[("Ana", 0.3), ("ona", 0.75)], [("Kranj", 0.875)]]


@pytest.mark.parametrize(("weight", "sizes"), [(1, [2, 1, 1]), (0.5, [3, 1]), (0, [4])])
def test_a_lighter_new_chain_links_more(weight, sizes):
    chains = follow_best_antecedents(MENTIONS, ANTECEDENTS, PROBABILITIES, weight)
    assert [len(chain.mentions) for chain in chains] == sizes
