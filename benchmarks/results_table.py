"""Scores every file in predictions/ and prints the table of docs/results.md."""

import argparse
from pathlib import Path

from slovene_coref.formats.corpus import CorpusReader
from slovene_coref.scoring.evaluation import evaluate
from slovene_coref.scoring.protocol import Protocol

PREDICTIONS = Path(__file__).parent / "predictions"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("senticoref")
    parser.add_argument("coref149")
    arguments = parser.parse_args()
    reader = CorpusReader()
    keys = {
        "SentiCoref": list(reader.documents([f"{arguments.senticoref}#test"])),
        "coref149": list(reader.documents([arguments.coref149])),
    }
    print("| config | corpus | mentions | pooled | per document | mention F1 |")
    print("|---|---|---|---|---|---|")
    for path in sorted(PREDICTIONS.glob("*.jsonl")):
        config, *other_corpus, mentions = path.stem.split(".")
        corpus = other_corpus[0] if other_corpus else "SentiCoref"
        scorer = evaluate(keys[corpus], reader.responses([str(path)]), Protocol())
        found = f"{scorer.score('mentions').f1:.3f}" if mentions == "detected" else ""
        scores = f"{scorer.conll():.3f} | {scorer.conll('document'):.3f}"
        print(f"| `{config}` | {corpus} | {mentions} | {scores} | {found} |")


if __name__ == "__main__":
    main()
