import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from slovene_coref import __version__
from slovene_coref.errors import InputError
from slovene_coref.notes import printable

COMMANDS = {
    "resolve": "find the coreference chains of texts",
    "convert": "write documents in another format",
    "stats": "count documents, words, mentions and chains",
    "score": "score a response against a key",
    "errors": "sort a response's errors by kind",
    "serve": "serve a web page and an HTTP API",
    "crossval": "cross-validate a training config",
    "weights": "list and plot the weights of linear_pair_scorer archives",
    "export": "turn a detect_and_link archive into a folder that runs without torch",
}


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    parser = argparse.ArgumentParser("slovene-coref", description="Coreference for Slovene.")
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        subparser = commands.add_parser(name, help=summary, description=summary)
        if name in argv[:1]:  # importing only this one keeps the start quick
            command = import_module(f"slovene_coref.cli.{name}")
            command.add_arguments(subparser)
            subparser.set_defaults(run=command.run)
    arguments = parser.parse_args(argv)
    try:
        return arguments.run(arguments) or 0
    except BrokenPipeError:  # the reader has seen enough, as `head` does
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (InputError, OSError) as error:
        print(f"slovene-coref: error: {printable(str(error))}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
