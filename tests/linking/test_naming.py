import numpy as np

from slovene_coref.linking.naming import Namer
from slovene_coref.linking.network import NAME, NOMINAL, NOMINATIVE
from slovene_coref.text.segmentation import segment
from slovene_coref.text.tokens import Tokens

PERSON = 0


def test_names():
    tokens = Tokens.of(segment("Janezu Novaku župan Janez\xa0Novak Novak je dejal"))
    logits = np.full((len(tokens), NAME.start + 4), -1, dtype=np.float32)
    logits[:, NAME.start] = 0
    logits[[0, 1, 3, 4, 5], NAME.start + 1 + PERSON] = 1
    logits[:6, NOMINAL] = logits[2:6, NOMINATIVE] = 1
    name = Namer(tokens, logits).name

    assert name([(0, 2), (2, 5), (5, 6)], PERSON) == "Janez Novak"
    assert name([(0, 2), (5, 6)], PERSON) == "Novak"
    assert name([(0, 2), (6, 8)], PERSON) == "Janezu Novaku"
    assert name([(2, 3), (6, 8)], PERSON) == "župan"
    assert name([(6, 8)], PERSON) is None
