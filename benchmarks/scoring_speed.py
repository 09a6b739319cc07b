"""Time scoring against neleval and scorch, and its growth with the size of one document.

    pip install neleval scorch
    python benchmarks/scoring_speed.py SentiCoref_1.0.zip

All three get the same chains in memory, and compute the five metrics that they share: MUC,
B-cubed, CEAFe, CEAFm and BLANC. Ours also computes LEA and mention detection.
"""

import argparse
import random
import time
import tracemalloc
from collections import defaultdict
from collections.abc import Callable
from functools import partial

import numpy as np
from neleval import coref_metrics as neleval
from scorch import scores as scorch

from slovene_coref import Chain, Document
from slovene_coref.cli.output import table
from slovene_coref.formats.registry import read_documents
from slovene_coref.scoring.evaluation import evaluate
from slovene_coref.scoring.metrics import METRICS
from slovene_coref.scoring.scorer import Scorer

Chains = list[set[tuple[int, int]]]
Pairs = list[tuple[Chains, Chains]]

SIZES = (6_250, 12_500, 25_000, 50_000)

np.int = int  # neleval 3.1.1 uses this alias, which numpy has dropped


def with_errors(key: Chains, words: int, rng: random.Random) -> Chains:
    """Of ten mentions, one is missed, one is in a random chain, and one brings a spurious one."""
    response: dict[int, set[tuple[int, int]]] = defaultdict(set)
    for number, chain in enumerate(key):
        for start, end in sorted(chain):
            if (draw := rng.random()) >= 0.1:
                response[rng.randrange(len(key) + 1) if draw < 0.2 else number].add((start, end))
            if draw >= 0.9:
                response[rng.randrange(2 * len(key))].add((start + words, end + words))
    return list(response.values())


def with_ours(pairs: Pairs) -> Scorer:
    scorer = Scorer()
    for key, response in pairs:
        scorer.add(key, response)
    for name in METRICS:
        scorer.score(name)
    return scorer


def with_neleval(pairs: Pairs) -> list[list[tuple[float, ...]]]:
    metrics = (neleval.muc, neleval.b_cubed, neleval.entity_ceaf, neleval.mention_ceaf)
    metrics += (neleval.pairwise, neleval.pairwise_negative)
    numbered = [(dict(enumerate(key)), dict(enumerate(response))) for key, response in pairs]
    return [[metric(*pair) for pair in numbered] for metric in metrics]


def with_scorch(pairs: Pairs) -> list[list[tuple[float, ...]]]:
    metrics = (scorch.muc, scorch.b_cubed, scorch.ceaf_e, scorch.ceaf_m, scorch.blanc)
    return [[metric(*pair) for pair in pairs] for metric in metrics]


def seconds(work: Callable[[], object], repeats: int) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def compare(pairs: Pairs, repeats: int) -> None:
    ours = with_ours(pairs)
    for name, counts in zip(("muc", "bcub", "ceafe", "ceafm"), with_neleval(pairs), strict=False):
        p_hits, p_total, r_hits, r_total = map(sum, zip(*counts, strict=True))
        precision, recall, _ = ours.score(name)
        assert abs(precision - p_hits / p_total) + abs(recall - r_hits / r_total) < 1e-6, name

    scorers = {"slovene-coref": with_ours, "neleval": with_neleval, "scorch": with_scorch}
    times = {name: seconds(partial(score, pairs), repeats) for name, score in scorers.items()}
    mentions = sum(len(chain) for key, _ in pairs for chain in key)
    print(f"{len(pairs)} documents, {mentions:,} mentions, best of {repeats}; neleval agrees")
    rows = [[name, f"{t:.3f}", f"{times['slovene-coref'] / t:.2f}"] for name, t in times.items()]
    print(table([["scorer", "seconds", "ours / theirs"], *rows]))


def long_document(mentions: int, rng: random.Random) -> tuple[Document, Document]:
    """Random errors tie most of its chains into one knot, which is the hard case for CEAF."""
    document = Document.from_sentences([["beseda"] * 2 * mentions])
    chains: dict[int, set[tuple[int, int]]] = defaultdict(set)
    for word in range(mentions):
        chains[rng.randrange(mentions // 3)].add((word, word + 1))

    def annotated(side: Chains) -> Document:
        spans = (tuple(document.mention_of_words(*span) for span in chain) for chain in side)
        return document.with_chains(map(Chain, spans))

    key = list(chains.values())
    return annotated(key), annotated(with_errors(key, mentions, rng))


def growth(repeats: int, rng: random.Random) -> None:
    rows: list[list[object]] = [["mentions in one document", "seconds", "peak MB"]]
    for size in SIZES:
        key, response = long_document(size, rng)
        work = partial(evaluate, [key], [response])
        tracemalloc.start()
        work()
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        rows.append([size, f"{seconds(work, repeats):.2f}", f"{peak / 1e6:.0f}"])
    print(table(rows))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", help="a file, folder or zip")
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()

    rng, pairs = random.Random(0), []
    for document in read_documents([arguments.corpus]):
        key = [{(m.word_start, m.word_end) for m in chain.mentions} for chain in document.chains]
        pairs.append((key, with_errors(key, len(document.words), rng)))
    compare(pairs, arguments.repeats)
    growth(arguments.repeats, rng)


if __name__ == "__main__":
    main()
