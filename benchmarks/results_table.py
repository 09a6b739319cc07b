"""Rescores published predictions, and rewrites the tables of docs/results.md from them.

The corpora are where SENTICOREF, COREF149 and RUCOR point.
"""

import argparse
import os
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from statistics import fmean, stdev

from paper_rows import TABLES, Row

from slovene_coref.document import Document
from slovene_coref.experiments.folds import DocumentId, deal
from slovene_coref.formats.corpus import CorpusReader
from slovene_coref.scoring.evaluation import evaluate
from slovene_coref.scoring.scorer import CONLL_METRICS, Scorer
from slovene_coref.scoring.significance import paired_test

ROOT = Path(__file__).parent.parent
RUCOR_SPLIT = ROOT / "training_configs/parts/rucor_split.txt"


@cache
def key_of(corpus: str) -> list[Document]:
    path = os.environ[corpus.upper()] + "#test" * (corpus != "coref149")
    return list(CorpusReader(RUCOR_SPLIT if corpus == "rucor" else None).documents([path]))


@cache
def score(path: Path, corpus: str) -> Scorer:
    return evaluate(key_of(corpus), CorpusReader().responses([str(path)]))


def markdown(header: list[str], rows: Iterable[list[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in [header, ["---"] * len(header), *rows])


def pooled_table(paths: Iterable[Path]) -> str:
    rows = []
    for path in sorted(paths):
        config, *other_corpus, mentions = path.stem.split(".")
        corpus = other_corpus[0] if other_corpus else config.split("_")[0]
        scorer = score(path, corpus)
        found = f"{scorer.score('mentions').f1:.3f}" if mentions == "detected" else ""
        scores = [f"{scorer.conll(average):.3f}" for average in ("corpus", "document")]
        rows.append([f"`{config}`", corpus, mentions, *scores, found])
    return markdown(["config", "corpus", "mentions", "pooled", "per document", "mention F1"], rows)


def paired_table(folder: Path) -> str:
    """Each model with SCRb against the same model without it."""
    rows = []
    for path in sorted(folder.glob("*_higher_order_scrb*")):
        config, mentions = path.stem.split(".")
        corpus = config.split("_")[0]
        without = folder / f"{corpus}_higher_order.{mentions}.jsonl"
        difference = paired_test(score(path, corpus), score(without, corpus), "corpus")["conll"]
        interval = " to ".join(f"{edge:+.3f}" for edge in difference.interval)
        cells = f"{difference.f1:+.3f}", interval, f"{difference.p_value:.4f}"
        rows.append([f"`{config}`", mentions, *cells])
    return markdown(["config", "mentions", "gain", "95% interval", "p"], rows)


def paper_row(row: Row, folder: Path) -> list[str]:
    name = [f"`{row.config}` {row.variant}".strip(), f"{row.paper:.3f}"]
    if not (path := folder / row.predictions).exists():
        return [*name, "not run", "", "", ""]
    scorer = score(path, row.scored_on)
    parts = folds_of(scorer) if row.scored_on == "coref149" else [scorer]
    conll = [part.conll("document") for part in parts]
    spread = f" ({stdev(conll):.3f})" if len(parts) > 1 else ""
    f1 = (fmean(part.score(metric, "document").f1 for part in parts) for metric in CONLL_METRICS)
    return [*name, f"{fmean(conll):.3f}{spread}", *(f"{value:.3f}" for value in f1)]


def folds_of(scorer: Scorer) -> list[Scorer]:
    ids = (DocumentId("", document.id) for document in key_of("coref149"))
    counts = dict(zip(ids, scorer.documents, strict=True))
    return [Scorer([counts[id] for id in fold]) for fold in deal(counts, 10, seed=0)]


def tables(folder: Path) -> dict[str, str]:
    header = ["config", "paper", "here", "MUC", "B³", "CEAF-e"]
    return {
        "own models": pooled_table(folder.glob("senticoref_b*")),
        "higher order": pooled_table(folder.glob("senticoref_higher_order*")),
        "russian": pooled_table(folder.glob("rucor_*")),
        "paired": paired_table(folder),
    } | {
        f"table {number}": markdown(header, (paper_row(row, folder) for row in rows))
        for number, rows in TABLES.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--predictions", type=Path, help="print the tables of this folder instead")
    arguments = parser.parse_args()
    if arguments.predictions:
        for name, table in tables(arguments.predictions).items():
            print(f"{name}\n\n{table}")
        return
    page = ROOT / "docs/results.md"
    text = page.read_text("utf-8")
    for name, table in tables(ROOT / "benchmarks/predictions").items():
        text = re.sub(rf"(?<=<!-- {name} -->\n)(\|.*\n)*", table, text)
    page.write_text(text, "utf-8")


if __name__ == "__main__":
    main()
