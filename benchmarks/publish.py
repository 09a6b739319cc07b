"""Writes a model's chains on a test split to benchmarks/predictions/.

The corpora are where SENTICOREF, COREF149 and RUCOR point.
"""

import argparse
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from as_printed import as_printed
from results_table import key_of

from slovene_coref import Document, Resolver
from slovene_coref.cli.output import open_output
from slovene_coref.formats import jsonl
from slovene_coref.formats.registry import write_documents
from slovene_coref.predictors.coref_predictor import CorefPredictor
from slovene_coref.scoring.alignment import project

PREDICTIONS = Path(__file__).parent / "predictions"
TASKS = ("detected", "given", "coref149.given")


def load(name: str, model: Path) -> Callable[[Iterable[Document]], Iterator[Document]]:
    """`Resolver` hides the gold chains, which an oracle reads."""
    if "oracle" in name:
        return CorefPredictor.load(model).resolve
    return Resolver.load(model).resolve_many


def question(key: Document, task: str, printed: bool) -> Document:
    if printed and task != "coref149.given":
        return jsonl.from_json(as_printed(key, with_mentions=task == "given"))
    return key if task == "detected" else key.with_given_mentions()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("config", help="its name, such as senticoref_best")
    parser.add_argument("model", type=Path, help="an archive or an exported folder")
    parser.add_argument("tasks", nargs="+", choices=TASKS)
    parser.add_argument("--printed", action="store_true", help="read SentiCoref as raw text")
    arguments = parser.parse_args()
    name, resolve = arguments.config, load(arguments.config, arguments.model)
    for task in arguments.tasks:
        keys = key_of("coref149" if task == "coref149.given" else name.split("_")[0])
        answers = resolve(question(key, task, arguments.printed) for key in keys)
        with open_output(str(PREDICTIONS / f"{name}.{task}.jsonl")) as file:
            write_documents(map(project, answers, keys), "predictions", file)


if __name__ == "__main__":
    main()
