import argparse
from pathlib import Path

from slovene_coref.cli import options, packages
from slovene_coref.errors import InputError
from slovene_coref.extras import require_extra
from slovene_coref.formats.corpus import CorpusReader


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("archive", type=Path, metavar="ARCHIVE", help="a model.tar.gz")
    parser.add_argument("folder", type=Path, metavar="DIR")
    parser.add_argument("--overrides", default="", help="changes to the config, as for allennlp")
    parser.add_argument(
        "--vocabulary-size", type=options.positive, metavar="N", help="keep only N word pieces"
    )
    parser.add_argument(
        "--vocabulary-text", nargs="+", metavar="INPUT", help="the text that chooses those pieces"
    )
    parser.add_argument(
        "--device",
        choices=("cpu", "cuda"),
        default="cpu",
        help="where the folder is to run: int8 weights for cpu (default), float32 for cuda",
    )
    packages.add_option(parser)


def run(arguments: argparse.Namespace) -> None:
    if bool(arguments.vocabulary_size) != bool(arguments.vocabulary_text):
        raise InputError("--vocabulary-size and --vocabulary-text go together")
    if not arguments.archive.exists():
        raise InputError("no such archive", str(arguments.archive))
    require_extra("train", "export")
    from slovene_coref.export.exporter import export

    packages.include(arguments)
    inputs = arguments.vocabulary_text
    text = CorpusReader().documents(inputs) if inputs else ()
    export(
        arguments.archive,
        arguments.folder,
        arguments.overrides,
        arguments.vocabulary_size,
        text,
        arguments.device,
    )
