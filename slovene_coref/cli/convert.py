import argparse
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from slovene_coref.cli import options
from slovene_coref.cli.output import drafts_in, open_file, open_output
from slovene_coref.document import Document
from slovene_coref.formats.losses import Losses
from slovene_coref.formats.registry import WRITERS, report_losses, write_documents, write_quietly
from slovene_coref.scoring.alignment import pair_documents, project

_UNSAFE_IN_NAME = re.compile(r'^\.|[\x00-\x1f/\\:*?"<>|]')


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_inputs(parser)
    parser.add_argument(
        "--to", required=True, choices=WRITERS, metavar="FORMAT", help="%(choices)s"
    )
    parser.add_argument(
        "-o",
        "--output",
        metavar="OUT",
        help="a file, or FOLDER/ for a file a document (default: standard output)",
    )
    parser.add_argument(
        "--words-of", metavar="KEY", help="put the input's chains on the text and words of KEY"
    )
    options.add_split_file(parser)
    options.add_tags(parser)


def run(arguments: argparse.Namespace) -> None:
    inputs, output, reader = arguments.inputs, arguments.output, options.reader(arguments)
    documents: Iterable[Document]
    if arguments.words_of:
        keys = list(reader.documents([arguments.words_of]))
        pairs = pair_documents(keys, list(reader.responses(inputs)))
        documents = (project(response, key) for key, response in pairs)
        inputs = [*inputs, arguments.words_of]
    else:
        documents = reader.documents(inputs)

    if output and (output.endswith(("/", "\\")) or Path(output).is_dir()):
        with drafts_in(output, inputs) as folder:
            _write_each(documents, arguments.to, folder)
    else:
        with open_output(output, inputs) as stream:
            write_documents(documents, arguments.to, stream)


def _write_each(documents: Iterable[Document], format: str, folder: Path) -> None:
    losses: Losses = Counter()
    for place, document in enumerate(documents, start=1):
        name = _UNSAFE_IN_NAME.sub("_", document.id or str(place)) + WRITERS[format].suffix
        if (folder / name).exists():
            raise document.error(f"would be the second file named {name}")
        with open_file(folder / name) as stream:
            losses += write_quietly([document], format, stream)
    report_losses(losses, format)
