import argparse
import json
import sys
from pathlib import Path
from statistics import fmean, stdev

from slovene_coref.cli import options, packages
from slovene_coref.cli.output import table
from slovene_coref.extras import require_extra

_AVERAGES = {"document": "per document", "corpus": "pooled"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("config", type=Path, metavar="CONFIG")
    parser.add_argument(
        "-s",
        "--serialization-dir",
        type=Path,
        metavar="DIR",
        help="default: runs/<config>_crossval",
    )
    parser.add_argument("--folds", type=options.positive, default=10, help="default: 10")
    parser.add_argument("--seed", type=int, default=0, help="of the folds (default: 0)")
    parser.add_argument("--overrides", default="{}", help="changes to the config, as for allennlp")
    parser.add_argument(
        "--inner-folds",
        type=options.positive,
        metavar="N",
        help="choose the epochs and the candidate by an inner cross-validation; the paper has 3",
    )
    parser.add_argument(
        "--candidate", action="append", metavar="OVERRIDES", help="settings to choose among; repeat"
    )
    packages.add_option(parser)
    options.add_json(parser)


def run(arguments: argparse.Namespace) -> None:
    require_extra("train", "crossval")
    from slovene_coref.experiments.cross_validation import CrossValidation
    from slovene_coref.experiments.runs import read_config

    packages.include(arguments)
    candidates = [
        read_config(arguments.config, arguments.overrides, candidate)
        for candidate in arguments.candidate or ["{}"]
    ]
    experiment = CrossValidation(candidates, arguments.folds, arguments.inner_folds, arguments.seed)
    folder = arguments.serialization_dir or Path("runs", f"{arguments.config.stem}_crossval")
    folds = []
    for fold in experiment.run(folder):
        folds.append(fold)
        score = fold["document"]["conll"]
        print(f"fold {len(folds)} of {arguments.folds}: {score:.3f}", file=sys.stderr)

    summary = {
        average: {
            metric: {"mean": fmean(scores), "stdev": stdev(scores)}
            for metric in folds[0][average]
            for scores in [[fold[average][metric] for fold in folds]]
        }
        for average in _AVERAGES
    }
    if arguments.json:
        print(json.dumps(summary | {"folds": folds}, indent=2))
        return
    print(f"F1, mean (standard deviation) of {len(folds)} folds; exact match, singletons counted")
    rows = [
        [name, *("{mean:.3f} ({stdev:.3f})".format(**score) for score in summary[average].values())]
        for average, name in _AVERAGES.items()
    ]
    print(table([["", *summary["corpus"]], *rows]), end="")
