import argparse
import json

from slovene_coref.cli import options
from slovene_coref.cli.output import draft_of, open_output, table
from slovene_coref.scoring.statistics import Statistics
from slovene_coref.view.plots import plot


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_inputs(parser)
    parser.add_argument("--plot", metavar="IMAGE", help="draw distributions: .png, .svg or .pdf")
    for add in (options.add_split_file, options.add_tags, options.add_json, options.add_output):
        add(parser)


def run(arguments: argparse.Namespace) -> None:
    statistics = Statistics()
    with open_output(arguments.output, arguments.inputs) as stream:
        for document in options.reader(arguments).documents(arguments.inputs):
            statistics.add(document)
        if arguments.plot:
            with draft_of(arguments.plot, arguments.inputs) as draft:
                plot(statistics, draft)
        counts = statistics.counts
        stream.write(json.dumps(counts) + "\n" if arguments.json else table(list(counts.items())))
