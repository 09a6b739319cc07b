"""Times every interface and both peers on the same texts, one after another. Needs GNU time.

Training reads SentiCoref, and `linear_pair_scorer` needs Stanza: see docs/training.md.
"""

import argparse
import json
import os
import re
import resource
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import chdir
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from held_out import count_words, passages, write_texts

from slovene_coref.formats import jsonl
from slovene_coref.formats.registry import read_documents

HERE = Path(__file__).resolve().parent
COMMAND = [sys.executable, "-m", "slovene_coref.cli"]
ALLENNLP = [sys.executable, "-m", "allennlp"]
PLUGIN = ["--include-package", "slovene_coref"]
MEMORY_CAP = 16 << 30

# Each model's config, and its input: raw text, or the mentions that the bundled model finds.
MODELS = {
    "each_in_own": ("senticoref_each_in_own", "given.jsonl"),
    "linear_pair_scorer": ("senticoref_linear", "given.jsonl"),
    "mention_ranker": ("senticoref_ranker_mbert", "given.jsonl"),
    "detect_and_link": ("senticoref_best", "raw.jsonl"),
    "higher_order": ("senticoref_higher_order", "raw.jsonl"),
    "scrb": ("senticoref_scrb", "raw.jsonl"),
    "higher_order_scrb": ("senticoref_higher_order_scrb", "raw.jsonl"),
}
TRAINING_DOCUMENTS = 20


class System(NamedTuple):
    name: str
    command: list[str]
    times_itself: bool = False  # it prints its seconds, without loading
    inputs: int | None = None  # only so many, if it is too slow for the rest


class Measured(NamedTuple):
    seconds: float
    megabytes: float
    output: str


class NoResult(Exception):
    pass


def measure(command: list[str], limit: float | None = None) -> Measured:
    def cap_memory() -> None:
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))

    # GNU time gives a child's own peak, without that of the process that started it.
    measured = ["time", "-f", "%M", "-o", "memory", *command]
    start = time.perf_counter()
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(measured, process_group=0, preexec_fn=cap_memory, **pipes) as process:
        try:
            output, messages = process.communicate(timeout=limit)
        except subprocess.TimeoutExpired:
            raise NoResult(f"over {limit:g}") from None
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
    if process.returncode:
        print(messages[-500:], file=sys.stderr)
        raise NoResult("fails" if "Traceback" in messages or not messages else "refuses")
    return Measured(time.perf_counter() - start, int(Path("memory").read_text()) / 1000, output)


def prepare(texts: list[str], folder: Path) -> None:
    folder.mkdir()
    with chdir(folder):
        write_texts(texts, Path("raw.jsonl"))
        subprocess.run([*COMMAND, "resolve", "raw.jsonl", "-o", "chains.jsonl"], check=True)
        with Path("given.jsonl").open("w", encoding="utf-8") as file:
            resolved = read_documents(["chains.jsonl"])
            jsonl.write((d.with_given_mentions().without_chains() for d in resolved), file)


def train(config: str) -> str:
    """One epoch on the first documents, into a folder of the config's name."""
    from slovene_coref.experiments.runs import build_reader, read_config

    shorter = {"dataset_reader.max_instances": TRAINING_DOCUMENTS, "trainer.num_epochs": 1}
    settings = read_config(HERE.parent / f"training_configs/{config}.jsonnet", json.dumps(shorter))
    del settings["validation_data_path"]
    settings["trainer"].pop("callbacks", None)
    Path("config.json").write_text(json.dumps(settings))
    run = measure([*ALLENNLP, "train", "config.json", "-s", config, *PLUGIN])
    duration = json.loads(Path(config, "metrics.json").read_text())["training_duration"]
    hours, minutes, seconds = map(float, duration.split(":"))
    documents = build_reader(settings["dataset_reader"]).read_documents(settings["train_data_path"])
    words = sum(len(document.words) for document in islice(documents, TRAINING_DOCUMENTS))
    return f"{words / (3600 * hours + 60 * minutes + seconds):,.0f} | {run.megabytes:,.0f}"


def systems(archives: dict[str, Path], fastcoref_python: Path | None) -> Iterator[System]:
    def script(name: str, python: object = sys.executable) -> list[str]:
        return [str(python), str(HERE / f"timed/with_{name}.py"), "raw.jsonl"]

    yield System("`Resolver`", script("resolver"), times_itself=True)
    if fastcoref_python:
        yield System("fastcoref", script("fastcoref", fastcoref_python), times_itself=True)
    yield System("allennlp-models", script("stock_allennlp"), times_itself=True, inputs=2)
    yield System("`Resolver`, one thread", [*script("resolver"), "1"], times_itself=True)
    yield System("spaCy", script("spacy"), times_itself=True)
    yield System("the server", script("server"), times_itself=True)
    resolve = [*COMMAND, "resolve", "raw.jsonl", "-o"]
    yield System("`resolve`", [*resolve, os.devnull])
    yield System("`resolve --ray`", [*resolve, "shards", "--ray"])
    yield System("`convert`", [*COMMAND, "convert", "chains.jsonl", "--to", "corefud"])
    yield System("`score`", [*COMMAND, "score", "chains.jsonl", "chains.jsonl"])
    for model, archive in archives.items():
        predict = [*ALLENNLP, "predict", str(archive), MODELS[model][1], *PLUGIN]
        yield System(f"`allennlp predict`, `{model}`", predict, inputs=4)


def cell(system: System, folder: Path, limit: float) -> str:
    try:
        with chdir(folder):
            run = measure(system.command, limit)
    except NoResult as reason:
        return str(reason)
    seconds = float(run.output.split()[-1]) if system.times_itself else run.seconds
    return f"{seconds:.3g} ({run.megabytes:,.0f})"


def report(inputs: dict[str, list[str]], arguments: argparse.Namespace) -> None:
    def is_wanted(name: str) -> bool:
        return bool(re.search(arguments.only, name))

    archives = {}
    print("| one epoch of | config | words/s | peak MB |\n|---|---|---|---|")
    for model, (config, _) in MODELS.items():
        if is_wanted(f"`allennlp predict`, `{model}`"):
            print(f"| `{model}` | `{config}` | {train(config)} |", flush=True)
            trained = arguments.best if model == "detect_and_link" else None
            archives[model] = trained or Path(config, "model.tar.gz").absolute()

    print(f"\n| seconds (peak MB) | {' | '.join(inputs)} |\n{'|---' * (len(inputs) + 1)}|")
    print(f"| words | {' | '.join(f'{count_words(texts):,}' for texts in inputs.values())} |")
    for name, texts in inputs.items():
        prepare(texts, Path(name))
    for system in systems(archives, arguments.fastcoref_python):
        if is_wanted(system.name):
            cells = [
                cell(system, Path(name), arguments.limit) for name in [*inputs][: system.inputs]
            ]
            cells += ["not run"] * (len(inputs) - len(cells))
            print(f"| {system.name} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    def absolute(path: str) -> Path:
        return Path(path).absolute()

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("conllu", type=Path, help="a CoNLL-U file, whose '# text' lines are used")
    parser.add_argument("book", type=Path)
    parser.add_argument("--fastcoref-python", type=absolute, help="a Python that has fastcoref")
    parser.add_argument("--best", type=absolute, help="senticoref_best, trained to find mentions")
    parser.add_argument("--only", default="", metavar="REGEX", help="only the rows that match")
    parser.add_argument("--limit", type=float, default=60, help="seconds a run (default: 60)")
    arguments = parser.parse_args()
    inputs = {
        "a sentence": passages(arguments.conllu, 1, size=1),
        "an article": passages(arguments.conllu, 1),
        "1,000 short texts": passages(arguments.conllu, 1000, size=1),
        "a book": [arguments.book.read_text("utf-8")],
        "50 articles": passages(arguments.conllu, 50),
    }
    with TemporaryDirectory() as folder, chdir(folder):
        report(inputs, arguments)


if __name__ == "__main__":
    main()
