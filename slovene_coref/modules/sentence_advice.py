from typing import NamedTuple

from torch import Tensor


class SentenceAdvice(NamedTuple):
    """What each pair of sentences tells a model about the pairs of mentions in them."""

    features: Tensor | None = None  # (sentences, sentences, width), for the pair scorer
    scores: Tensor | None = None  # (sentences, sentences), added to the antecedent scores
    loss: Tensor | float = 0.0
