"""How far a score depends on the choice of documents. Seeded, so a run can be repeated."""

from typing import NamedTuple

import numpy as np

from slovene_coref.scoring.metrics import METRICS
from slovene_coref.scoring.protocol import Average
from slovene_coref.scoring.scorer import CONLL_METRICS, Floats, Scorer

Interval = tuple[float, float]

_WEIGHTS_AT_ONCE = 2_000_000  # bounds the memory for a large corpus


class Difference(NamedTuple):
    f1: float
    interval: Interval
    p_value: float


def intervals(
    scorer: Scorer, average: Average, samples: int = 10_000, seed: int = 0
) -> dict[str, Interval]:
    """95% percentile intervals of each F1 and of the CoNLL mean, from resampled documents."""
    return {name: _interval(f1) for name, f1 in _bootstrap(scorer, average, samples, seed).items()}


def paired_test(
    first: Scorer, second: Scorer, average: Average, samples: int = 10_000, seed: int = 0
) -> dict[str, Difference]:
    """The first's F1 less the second's, on the same documents in the same order.

    The interval is a paired bootstrap. The two-sided p-value is from approximate randomisation:
    how often a difference this large comes from swapping the systems on random documents.
    """
    size = len(first.documents)
    both = Scorer(first.documents + second.documents, first.rules)
    random = np.random.default_rng(seed)

    def differences(swapped: Floats) -> Floats:
        weights = np.concatenate([1 - swapped, swapped], axis=-1)
        return _f1s(both, average, weights) - _f1s(both, average, 1 - weights)

    observed = differences(np.zeros((1, size)))[0]
    swaps = (random.integers(2, size=(batch, size)) for batch in _batches(samples, size))
    by_chance = np.concatenate([differences(swapped.astype(float)) for swapped in swaps])
    as_large = (abs(by_chance) >= abs(observed) - 1e-12).sum(axis=0)
    # With one seed, both get the same resamples.
    ours, theirs = (_bootstrap(scorer, average, samples, seed) for scorer in (first, second))
    return {
        name: Difference(f1, _interval(ours[name] - theirs[name]), (count + 1) / (samples + 1))
        for name, f1, count in zip(ours, observed.tolist(), as_large.tolist(), strict=True)
    }


def _bootstrap(scorer: Scorer, average: Average, samples: int, seed: int) -> dict[str, Floats]:
    size, random = len(scorer.documents), np.random.default_rng(seed)
    draws = (random.multinomial(size, [1 / size] * size, n) for n in _batches(samples, size))
    f1s = np.concatenate([_f1s(scorer, average, weights.astype(float)) for weights in draws])
    return dict(zip([*METRICS, "conll"], f1s.T, strict=True))


def _f1s(scorer: Scorer, average: Average, weights: Floats) -> Floats:
    """A row for each row of weights, with a column for each metric and one for the CoNLL mean."""
    f1s = {name: scorer.weighted(name, average, weights)[:, 2] for name in METRICS}
    return np.stack([*f1s.values(), np.mean([f1s[name] for name in CONLL_METRICS], axis=0)], -1)


def _batches(samples: int, documents: int) -> list[int]:
    batch = max(_WEIGHTS_AT_ONCE // documents, 1)
    return [min(batch, samples - start) for start in range(0, samples, batch)]


def _interval(values: Floats) -> Interval:
    low, high = np.percentile(values, [2.5, 97.5]).tolist()
    return low, high
