"""Reading and writing any known format, from Python."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TextIO

from slovene_coref.document import Document
from slovene_coref.formats.corpus import CorpusReader
from slovene_coref.formats.files import OnError, stop
from slovene_coref.formats.writers import report_losses, write_quietly


def read_documents(
    inputs: Sequence[str], encoding: str | None = None, on_error: OnError = stop
) -> Iterator[Document]:
    """The documents of files, folders and zips, lazily. No input, or "-", is standard input."""
    return CorpusReader(encoding=encoding, on_error=on_error).documents(inputs)


def write_documents(documents: Iterable[Document], name: str, stream: TextIO) -> None:
    """Write them in the format `name`, and report what it could not hold."""
    report_losses(write_quietly(documents, name, stream), name)
