from collections import Counter

from allennlp.training.metrics import Metric
from torch import Tensor

from slovene_coref.training.sentence_links import each_pair_once
from slovene_coref.training.workers import from_all_workers


@Metric.register("sentence_link_scores")
class LinkScores(Metric):
    """Precision, recall and F1 of the linked pairs of sentences, and accuracy over all, pooled."""

    def __init__(self) -> None:
        self.counts: Counter[tuple[bool, bool]] = Counter()

    def __call__(self, predicted: Tensor, gold: Tensor) -> None:
        """Both are boolean (sentences, sentences)."""
        self.counts.update(
            zip(*(each_pair_once(m).tolist() for m in (predicted, gold)), strict=True)
        )

    def pool(self) -> None:
        self.counts = sum(from_all_workers(self.counts), Counter())

    def get_metric(self, reset: bool = False) -> dict[str, float]:
        found, counts = self.counts[True, True], self.counts
        predicted, gold = found + counts[True, False], found + counts[False, True]
        metrics = {
            "precision": found / max(predicted, 1),
            "recall": found / max(gold, 1),
            "f1": 2 * found / max(predicted + gold, 1),
            "accuracy": (found + counts[False, False]) / max(counts.total(), 1),
        }
        if reset:
            self.reset()
        return metrics

    def reset(self) -> None:
        self.counts = Counter()
