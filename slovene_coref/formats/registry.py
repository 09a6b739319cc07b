"""The known formats, and reading whichever of them an input turns out to be."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import TextIO

from slovene_coref.document import Document
from slovene_coref.errors import InputError
from slovene_coref.formats import jsonl, plain_text, senticoref, tcf
from slovene_coref.formats.files import InputFile, OnError, find_files, stop

WRITERS: dict[str, Callable[[Iterable[Document], TextIO], None]] = {"jsonl": jsonl.write}

_READERS = {
    suffix: format.read
    for format in (jsonl, plain_text, senticoref, tcf)
    for suffix in format.SUFFIXES
}


def read_documents(
    inputs: Sequence[str], encoding: str | None = None, on_error: OnError = stop
) -> Iterator[Document]:
    """The documents of files, folders and zips, lazily. No input, or "-", is standard input."""
    for path in inputs or ["-"]:
        stdin = InputFile("stdin", lambda: sys.stdin.buffer)
        for file in [stdin] if path == "-" else find_files(path, _READERS):
            read = _READERS.get(PurePath(file.name).suffix.lower(), plain_text.read)
            try:
                yield from read(replace(file, encoding=encoding, on_error=on_error))
            except InputError as error:
                on_error(error, None)
