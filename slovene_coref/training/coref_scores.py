from allennlp.training.metrics import Metric

from slovene_coref.document import Document
from slovene_coref.scoring.scorer import CONLL_METRICS, Scorer
from slovene_coref.training.workers import from_all_workers


@Metric.register("coref_scores")
class CorefScores(Metric):
    """F1 with singletons counted. `conll` is pooled, and `conll_per_document` is the paper's."""

    def __init__(self) -> None:
        self.scorer = Scorer()

    def __call__(self, gold: Document, predicted: Document) -> None:
        self.scorer.add(
            [chain.mentions for chain in gold.chains],
            [chain.mentions for chain in predicted.chains],
        )

    def get_metric(self, reset: bool = False) -> dict[str, float]:
        metrics = {
            "conll": self.scorer.conll(),
            "conll_per_document": self.scorer.conll("document"),
            **{name: self.scorer.score(name).f1 for name in (*CONLL_METRICS, "mentions")},
        }
        if reset:
            self.reset()
        return metrics

    def pool(self) -> None:
        self.scorer.documents = [
            row for rows in from_all_workers(self.scorer.documents) for row in rows
        ]

    def reset(self) -> None:
        self.scorer = Scorer()
