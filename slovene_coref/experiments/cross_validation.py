"""Cross-validation that can be stopped and taken up again."""

import json
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import chain
from pathlib import Path
from statistics import fmean
from typing import Any, get_args

from allennlp.common.file_utils import replaced_on_success

from slovene_coref.errors import InputError
from slovene_coref.experiments import runs
from slovene_coref.experiments.folds import DocumentId, FoldedConfig, deal
from slovene_coref.experiments.runs import Config
from slovene_coref.formats import predictions
from slovene_coref.scoring.protocol import Average
from slovene_coref.scoring.scorer import CONLL_METRICS, Scorer

# F1 by average and metric, and the candidate that was chosen.
FoldResult = dict[str, Any]


@dataclass(frozen=True)
class CrossValidation:
    """Each fold is tested once. The next fold chooses the best epoch, and the rest train.

    With `inner_folds`, an inner cross-validation chooses among the `candidates` and the number of
    epochs, and then all the other folds train (Klemen and Žitnik 2022, section 5.1).
    """

    candidates: Sequence[Config]
    folds: int = 10
    inner_folds: int | None = None
    seed: int = 0

    def __post_init__(self) -> None:
        if self.folds < (2 if self.inner_folds else 3) or self.inner_folds == 1:
            raise InputError("too few folds to train, choose and test on different documents")
        if len(self.candidates) > 1 and not self.inner_folds:
            raise InputError("choosing among candidates needs --inner-folds")

    def run(self, folder: Path) -> Iterator[FoldResult]:
        """Folds that `folder` already holds are not run again."""
        folds = deal(FoldedConfig(self.candidates[0]).document_ids(), self.folds, self.seed)
        _claim(folder, asdict(self) | {"documents": folds})
        places = [folder / f"fold_{number}" for number in range(1, self.folds + 1)]
        for index, place in enumerate(places):
            if not (result := place / "result.json").exists():
                _write(result, self._run_fold(place, folds[index:] + folds[:index]))
            yield json.loads(result.read_text())
        lines = b"".join((place / "predictions.jsonl").read_bytes() for place in places)
        (folder / "predictions.jsonl").write_bytes(lines)

    def _run_fold(self, folder: Path, folds: list[list[DocumentId]]) -> FoldResult:
        test, dev, *train = folds
        chosen, config = 0, self.candidates[0]
        if self.inner_folds:
            train, dev = [*train, dev], []
            chosen, epochs = self._select(folder, deal(chain(*train), self.inner_folds, self.seed))
            config = self.candidates[chosen]
            config = config | {"trainer": config["trainer"] | {"num_epochs": epochs}}
        config, test_path = FoldedConfig(config).on(folder, [*chain(*train)], dev, test)

        pairs = list(runs.predict(runs.train(config, folder / "run"), config, test_path))
        _drop_weights(folder / "run")
        with (folder / "predictions.jsonl").open("w", encoding="utf-8") as file:
            predictions.write((predicted for _, predicted in pairs), file)
        scorer = Scorer()
        for pair in pairs:
            scorer.add(*([chain.mentions for chain in document.chains] for document in pair))
        return {"candidate": chosen} | {
            average: {metric: scorer.score(metric, average).f1 for metric in CONLL_METRICS}
            | {"conll": scorer.conll(average)}
            for average in get_args(Average)
        }

    def _select(self, folder: Path, folds: list[list[DocumentId]]) -> tuple[int, int]:
        """The candidate with the best mean on the inner folds, and its mean number of epochs."""
        outcomes = []
        for number, config in enumerate(self.candidates):
            places = (folder / f"candidate_{number}_{index}" for index in range(len(folds)))
            metrics = [
                _inner_run(config, place, folds[index:] + folds[:index])
                for index, place in enumerate(places)
            ]
            metric = config["trainer"].get("validation_metric", "-loss")
            sign = -1 if metric[0] == "-" else 1
            score = fmean(sign * run[f"best_validation_{metric[1:]}"] for run in metrics)
            outcomes.append((score, number, round(fmean(run["best_epoch"] + 1 for run in metrics))))
        return max(outcomes, key=lambda outcome: outcome[0])[1:]


def _inner_run(config: Config, folder: Path, folds: list[list[DocumentId]]) -> dict[str, Any]:
    if not (result := folder / "result.json").exists():
        dev, *train = folds
        runs.train(FoldedConfig(config).on(folder, [*chain(*train)], dev, [])[0], folder / "run")
        _drop_weights(folder / "run")
        _write(result, json.loads((folder / "run" / "metrics.json").read_text()))
    return json.loads(result.read_text())


def _claim(folder: Path, settings: dict[str, Any]) -> None:
    """Results of other settings must be neither mixed in nor overwritten."""
    file = folder / "crossval.json"
    folder.mkdir(parents=True, exist_ok=True)
    if not any(folder.rglob("result.json") if file.exists() else folder.iterdir()):
        _write(file, settings)
    elif not file.exists() or json.loads(file.read_text()) != json.loads(json.dumps(settings)):
        raise InputError("this folder holds something else: name another with -s", str(folder))


def _write(path: Path, data: dict[str, Any]) -> None:
    with replaced_on_success(path) as draft:
        Path(draft).write_text(json.dumps(data, indent=2))


def _drop_weights(run: Path) -> None:
    """Ten runs of a transformer would fill a disk. The log and the metrics stay."""
    shutil.rmtree(run / "assets", ignore_errors=True)
    for file in (*run.glob("*.th"), run / "model.tar.gz"):
        file.unlink()
