import numpy as np

from slovene_coref.linking.features import PairFeatures
from slovene_coref.linking.spelling import Spelling
from slovene_coref.text.segmentation import segment
from slovene_coref.text.tokens import Tokens


def test_features_worked_out_by_hand():
    tokens = Tokens.of(segment("Župan Janez Novak molči. Novaku je žal."))
    features = PairFeatures(tokens, np.array([[0, 3], [1, 3], [5, 6]]))
    nested, apart = features(np.array([[1, 0], [2, 1]]))
    assert len(apart) == PairFeatures.WIDTH

    shares = dict(zip(Spelling._fields, apart[:18].reshape(-1, 2).tolist(), strict=True))
    assert shares["text"] == [0, 0]
    assert shares["last_stem"] == [1, 1]
    assert shares["name_stems"] == [1, 0.5]  # all of "Novaku", half of "Janez Novak"

    # Two tokens and one sentence end lie between them.
    assert apart[18:].tolist() == [1, 1, 1, *[0] * 9, 1, 0, 0, 0, 0, 0, 0, 0]
    assert nested[18:].tolist() == [*[0] * 17, 0, 1, 0]
