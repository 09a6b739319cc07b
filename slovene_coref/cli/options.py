"""Options that several subcommands take."""

import argparse
import codecs
from pathlib import Path
from typing import get_args

from slovene_coref.document import Document
from slovene_coref.errors import InputError
from slovene_coref.formats.corpus import CorpusReader
from slovene_coref.formats.predictions import Prediction
from slovene_coref.runtime.devices import gpu_index
from slovene_coref.scoring.protocol import RULES_OF_FORMAT, Match, Protocol, Rules


def add_inputs(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "inputs",
        nargs="*",
        metavar="INPUT",
        help="files, folders or zips (default: standard input)",
    )
    add_encoding(parser)


def add_encoding(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--encoding", type=encoding, help="such as cp1250 (default: UTF-8, or UTF-16 with a BOM)"
    )


def add_output(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-o", "--output", metavar="OUT", help="default: standard output")


def add_document_output(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o",
        "--output",
        metavar="OUT",
        help="a file, or FOLDER/ for a file a document (default: standard output)",
    )


def add_device(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--device",
        type=device,
        help="cpu, cuda or cuda:N (default: cpu, but a GPU for an archive if there is one)",
    )


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="write JSON, without rounding")


def add_split_file(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--split-file",
        type=Path,
        metavar="FILE",
        help="three lines of ids for PATH#train, #dev and #test (default: the published split)",
    )


def add_tags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--tags", metavar="FOLDER", help="files named <id>.tsv, with rows of token, tag and lemma"
    )


def add_key_and_response(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("key", metavar="KEY", help="a file, folder or zip; KEY#test is one split")
    parser.add_argument("response", metavar="RESPONSE", help="in any format; - is standard input")
    parser.add_argument("--match", choices=get_args(Match), default="exact", help="default: exact")
    parser.add_argument(
        "--no-singletons", action="store_true", help="leave out both sides' chains of one mention"
    )
    parser.add_argument(
        "--rules",
        choices=get_args(Rules),
        help="for repeated mentions and BLANC (default: conll or corefud for a response in that "
        "scorer's format, and otherwise strict)",
    )
    for add in (add_split_file, add_tags, add_encoding, add_json, add_output):
        add(parser)


def reader(arguments: argparse.Namespace) -> CorpusReader:
    return CorpusReader(arguments.split_file, arguments.tags, arguments.encoding)


def read_key_and_response(
    arguments: argparse.Namespace,
) -> tuple[list[Document], list[Document | Prediction], Protocol]:
    if not (keys := list(reader(arguments).documents([arguments.key]))):
        raise InputError("the key has no documents", arguments.key)
    responses = list(reader(arguments).responses([arguments.response]))
    format = next((response.source.format for response in responses if response.source), "")
    rules = arguments.rules or RULES_OF_FORMAT.get(format, "strict")
    return keys, responses, Protocol(arguments.match, not arguments.no_singletons, rules=rules)


def encoding(name: str) -> str:
    try:
        name = codecs.lookup(name).name
    except LookupError:
        raise argparse.ArgumentTypeError(f"unknown encoding {name!r}") from None
    return "utf-8-sig" if name == "utf-8" else name


def device(name: str) -> str:
    try:
        gpu_index(name)
    except InputError as error:
        raise argparse.ArgumentTypeError(error.reason) from None
    return name


def positive(value: str) -> int:
    if int(value) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(value)
