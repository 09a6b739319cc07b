import argparse
from pathlib import Path

from slovene_coref.cli import packages
from slovene_coref.cli.output import draft_of, table
from slovene_coref.errors import InputError
from slovene_coref.extras import require_extra
from slovene_coref.notes import printable
from slovene_coref.view.plots import plot_weights


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("archives", nargs="+", metavar="ARCHIVE")
    parser.add_argument("--plot", metavar="IMAGE", help="draw them too: .png, .svg or .pdf")
    packages.add_option(parser)


def run(arguments: argparse.Namespace) -> None:
    require_extra("train", "reading an archive")
    from slovene_coref.models.linear_pair_scorer import LinearPairScorer
    from slovene_coref.predictors.archives import open_archive

    packages.include(arguments)
    weights = {}
    for path in map(Path, arguments.archives):
        if not isinstance(model := open_archive(path).model, LinearPairScorer):
            raise InputError("only linear_pair_scorer has a weight for each feature", str(path))
        weights[str(path).removesuffix("/model.tar.gz")] = model.weights()
    for name, model_weights in weights.items():
        rows = [[column, f"{weight:+.2f}"] for column, weight in model_weights.items()]
        print(table([[printable(name), "weight"], *rows]))
    if arguments.plot:
        with draft_of(arguments.plot, arguments.archives) as draft:
            plot_weights(weights, draft)
