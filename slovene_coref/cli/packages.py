"""`--include-package`, as in the `allennlp` command."""

import argparse


def add_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--include-package", action="append", default=[], metavar="NAME", help="your own classes"
    )


def include(arguments: argparse.Namespace) -> None:
    from allennlp.common.util import import_module_and_submodules

    for package in arguments.include_package:
        import_module_and_submodules(package)
