"""`--include-package`, as in the `allennlp` command."""

import argparse

from slovene_coref.errors import InputError
from slovene_coref.extras import require_extra


def add_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--include-package", action="append", default=[], metavar="NAME", help="your own classes"
    )


def include(arguments: argparse.Namespace) -> None:
    for package in arguments.include_package:
        require_extra("train", "--include-package")
        from allennlp.common.util import import_module_and_submodules

        try:
            import_module_and_submodules(package)
        except ModuleNotFoundError as error:
            raise InputError(f"cannot include {package!r}: {error}") from None
