"""Reading whichever of the known formats an input turns out to be."""

import sys
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from typing import NamedTuple

from slovene_coref.document import Document, Source
from slovene_coref.errors import InputError, located
from slovene_coref.formats import (
    conll2012,
    corefud,
    jsonl,
    plain_text,
    predictions,
    rucoco,
    rucor,
    tcf,
    webanno,
)
from slovene_coref.formats.detection import recognise
from slovene_coref.formats.files import InputFile, OnError, stop
from slovene_coref.formats.folders import about_a_corpus, find_files, is_collection, report_skipped
from slovene_coref.formats.predictions import Prediction
from slovene_coref.text.segmentation import check_length


class Reader(NamedTuple):
    read: Callable[[InputFile], Iterator[Document | Prediction]]
    suffixes: tuple[str, ...]
    named_by_file: bool = False  # a file is one document, and its stem is the id


READERS = {
    "jsonl": Reader(jsonl.read, jsonl.SUFFIXES),
    "predictions": Reader(predictions.read, predictions.SUFFIXES),
    "corefud": Reader(corefud.read, corefud.SUFFIXES),
    "conll2012": Reader(conll2012.read, conll2012.SUFFIXES),
    "webanno": Reader(webanno.read, webanno.SUFFIXES, named_by_file=True),
    "coref149": Reader(tcf.read, tcf.SUFFIXES, named_by_file=True),
    "rucoco": Reader(rucoco.read, rucoco.SUFFIXES, named_by_file=True),
    "text": Reader(plain_text.read, plain_text.SUFFIXES, named_by_file=True),
}

CORPUS_SUFFIXES = {
    suffix for name in READERS.keys() - {"text"} for suffix in READERS[name].suffixes
}


def read_any(
    path: str,
    ids: Collection[str] | None = None,
    encoding: str | None = None,
    on_error: OnError = stop,
) -> Iterator[Document | Prediction]:
    """Documents or published predictions. Files known to have none of `ids` are not read."""
    found = [InputFile("stdin", lambda: sys.stdin.buffer)] if path == "-" else find_files(path)
    files = [replace(file, encoding=encoding, on_error=on_error) for file in found]
    if rucor.is_corpus(files):
        yield from rucor.read(files)
        return

    alone = path == "-" or not is_collection(path)
    about = about_a_corpus(files, CORPUS_SUFFIXES)
    skipped = []
    for closed in files:
        try:
            with closed.peek() as (start, file):
                format = recognise(start, file.suffix) or (_by_suffix(file) if alone else None)
                if format is None or file.name in about:
                    skipped.append(file.name)
                else:
                    yield from _read_file(file, format, ids)
        except InputError as error:
            on_error(error, None)
    report_skipped(skipped, len(files), path)


def read_format(path: str, format: str, ids: Collection[str] | None = None) -> Iterator[Document]:
    """The documents of a file, folder or zip whose format is known."""
    if format == "rucor":
        if not rucor.is_corpus(files := list(find_files(path))):
            raise InputError("RuCor's Documents.txt, Tokens.txt and Groups.txt are not here", path)
        yield from rucor.read(files)
        return
    suffixes = READERS[format].suffixes
    if not (files := list(find_files(path, suffixes))):
        raise InputError(f"there is no {' or '.join(suffixes)} file here", path)
    for file in files:
        yield from map(with_text, _read_file(file, format, ids))


def with_text(item: Document | Prediction) -> Document:
    if isinstance(item, Prediction):
        reason = "published predictions have no text: score them, or convert with --words-of KEY"
        raise InputError(reason, item.source.file)
    return item


def _by_suffix(file: InputFile) -> str:
    """For a file that was asked for by name, so that the reader can say what is wrong with it."""
    return next(
        (name for name, reader in READERS.items() if file.suffix in reader.suffixes), "text"
    )


def _read_file(
    file: InputFile, format: str, ids: Collection[str] | None
) -> Iterator[Document | Prediction]:
    reader = READERS[format]
    if ids is None or not reader.named_by_file or file.stem in ids:
        for item in reader.read(file):
            if isinstance(item, Document):
                source = item.source or Source(format, file.name)
                with located(file.name, source.line):
                    check_length(len(item.text), len(item.words))
                item = replace(item, source=source)
            yield item
