"""What the pipeline asks of a network, whether torch or ONNX Runtime runs it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Integers = NDArray[np.int64]

# The columns of a token's logits. NAME spans "no name" and then each entity type.
STARTS, ENDS, NOMINAL, NOMINATIVE, NAME = 0, 1, 2, 3, slice(4, None)
# The columns of a span's logits. TYPE spans the entity types.
IS_MENTION, OPENS_CHAIN, TYPE = 0, 1, slice(2, None)
# The columns of a pair's logits: its rank among the candidates, and a verdict on the pair alone.
RANK, COREFERS = 0, 1

# The IS_MENTION logit of a mention that was given.
CERTAIN = 30.0


class Heads(Protocol):
    def score_spans(self, states: Floats, spans: Integers) -> tuple[Floats, Floats]:
        """From (tokens, width) and (spans, 2) to each span's vector and logits."""

    def score_pairs(self, vectors: Floats, pairs: Integers, features: Floats) -> Floats:
        """From (spans, width), (pairs, 2) and (pairs, features) to each pair's logits."""


@dataclass(frozen=True)
class Settings:
    """The choices of decoding. They do not touch training, so they can be tuned on dev after it.

    A span is a mention if its probability passes `mention_threshold`. A name stays out of a chain
    if it corefers with none of that chain's names with a probability of `name_threshold`.
    `new_chain_weight` scales the probability of opening a chain against that of joining one.
    Without `singletons`, a detected mention that is linked to nothing is left out.
    """

    entity_types: tuple[str, ...] = ("PER", "ORG", "LOC")
    mention_threshold: float = 0.5
    name_threshold: float = 0.05
    new_chain_weight: float = 0.37
    singletons: bool = True


def sigmoid(logits: Floats) -> Floats:
    return np.exp(log_sigmoid(logits))


def log_sigmoid(logits: Floats) -> Floats:
    return -np.logaddexp(0, -logits)


def softmax(logits: Floats) -> Floats:
    weights = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return weights / weights.sum(axis=-1, keepdims=True)


def batches(count: int, size: int) -> Iterator[slice]:
    return (slice(start, start + size) for start in range(0, count, size))
