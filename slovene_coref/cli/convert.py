import argparse
from collections.abc import Iterable

from slovene_coref.cli import options
from slovene_coref.cli.document_output import write_output
from slovene_coref.document import Document
from slovene_coref.formats.writers import WRITERS
from slovene_coref.scoring.alignment import pair_documents, project


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_inputs(parser)
    parser.add_argument(
        "--to", required=True, choices=WRITERS, metavar="FORMAT", help="%(choices)s"
    )
    options.add_document_output(parser)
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

    write_output(documents, arguments.to, output, inputs)
