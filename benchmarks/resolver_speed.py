"""Times the bundled model and its peers on raw text, one after another, and prints two tables."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import time
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from slovene_coref import Resolver
from slovene_coref.text.segmentation import segment

PEERS = Path(__file__).parent / "peers"
COMMAND = [sys.executable, "-m", "slovene_coref.cli", "resolve"]
SENTENCES_PER_ARTICLE = 25
STOCK_ARTICLES = 3  # it is too slow for all of them


def words(texts: list[str]) -> int:
    return sum(len(segment(text).words) for text in texts)


def time_resolver(texts: list[str], threads: int | None = None) -> float:
    resolver = Resolver.load(threads=threads)
    resolver.resolve("Janez Novak je župan Kranja.")
    start = time.perf_counter()
    for _ in resolver.resolve_many(texts):
        pass
    return time.perf_counter() - start


def time_peer(python: str, script: str, texts: list[str]) -> float:
    output = subprocess.check_output([python, PEERS / script], input=json.dumps(texts), text=True)
    return float(output.splitlines()[-1])


def time_command(texts: list[str]) -> tuple[float, float]:
    """Seconds from start to exit, and peak memory in MB."""
    with TemporaryDirectory() as folder:
        source, report = Path(folder, "texts.jsonl"), Path(folder, "memory")
        source.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
        measured = ["time", "-f", "%M", "-o", report, *COMMAND, source, "-o", os.devnull]
        start = time.perf_counter()
        subprocess.run(measured, check=True)  # GNU time: a child's own peak, without its parent's
        return time.perf_counter() - start, int(report.read_text()) / 1000


def compare(articles: list[str], fastcoref_python: str) -> None:
    few = articles[:STOCK_ARTICLES]
    rates = {
        "`Resolver`": words(articles) / time_resolver(articles),
        "`Resolver`, one thread": words(articles) / time_resolver(articles, threads=1),
        "fastcoref": words(articles) / time_peer(fastcoref_python, "time_fastcoref.py", articles),
        "allennlp-models": words(few) / time_peer(sys.executable, "time_stock_allennlp.py", few),
    }
    print("| system | words/s | `Resolver` is |\n|---|---|---|")
    for name, rate in rates.items():
        print(f"| {name} | {rate:,.0f} | {rates['`Resolver`'] / rate:.1f}x |")


def scale(sentences: list[str], articles: list[str], book: str) -> None:
    inputs = {
        "one sentence": sentences[:1],
        "one article": articles[:1],
        "1,000 sentences": sentences[:1000],
        "10,000 sentences": list(islice(cycle(sentences), 10_000)),
        "a quarter of the book": [book[: len(book) // 4]],
        "the book": [book],
    }
    print("\n| input to the command | words | seconds | peak MB |\n|---|---|---|---|")
    for name, texts in inputs.items():
        runs = [time_command(texts) for _ in range(5 if words(texts) < 1000 else 1)]
        seconds, megabytes = map(statistics.median, zip(*runs, strict=True))
        print(f"| {name} | {words(texts):,} | {seconds:.2f} | {megabytes:.0f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("conllu", type=Path, help="a CoNLL-U file, whose '# text' lines are used")
    parser.add_argument("book", type=Path)
    parser.add_argument("--fastcoref-python", help="a Python with fastcoref; without it, no peers")
    arguments = parser.parse_args()

    lines = arguments.conllu.read_text("utf-8").splitlines()
    sentences = [line.removeprefix("# text = ") for line in lines if line.startswith("# text = ")]
    starts = range(0, len(sentences), SENTENCES_PER_ARTICLE)
    articles = [" ".join(sentences[start : start + SENTENCES_PER_ARTICLE]) for start in starts]
    if arguments.fastcoref_python:
        compare(articles, arguments.fastcoref_python)
    scale(sentences, articles, arguments.book.read_text("utf-8"))


if __name__ == "__main__":
    main()
