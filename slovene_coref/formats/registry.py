"""The known formats: reading whichever of them an input turns out to be, and writing."""

import sys
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, TextIO

from slovene_coref.document import Document, Source
from slovene_coref.errors import InputError
from slovene_coref.formats import (
    conll2012,
    corefud,
    jsonl,
    plain_text,
    predictions,
    resolved_text,
    rucoco,
    rucor,
    tcf,
    webanno,
)
from slovene_coref.formats import losses as lose
from slovene_coref.formats.detection import recognise
from slovene_coref.formats.files import (
    InputFile,
    OnError,
    about_a_corpus,
    find_files,
    is_collection,
    report_skipped,
    stop,
)
from slovene_coref.formats.losses import Limit, Losses
from slovene_coref.formats.notes import note
from slovene_coref.formats.predictions import Prediction
from slovene_coref.view import page, terminal


class Reader(NamedTuple):
    read: Callable[[InputFile], Iterator[Document | Prediction]]
    suffixes: tuple[str, ...]
    named_by_file: bool = False  # a file is one document, and its stem is the id


class Writer(NamedTuple):
    write: Callable[[Iterable[Document], TextIO], Losses | None]
    suffix: str
    limits: tuple[Limit, ...] = ()
    format: str | None = None  # None for what is not meant to hold a whole document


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

_NOT_JSON = (
    lose.empty_mentions, lose.confidences, lose.chain_names, lose.chain_attributes,
    lose.name_types, lose.extra_keys, lose.unlinked_mentions,
)  # fmt: skip
_PLAIN_SPANS = (lose.zeros, lose.gaps, lose.heads, lose.mention_attributes, lose.split_antecedents)
_BRACKETS = (lose.parts_of_words, lose.crossing_in_chain)

WRITERS = {
    "jsonl": Writer(
        jsonl.write, ".jsonl", (lose.empty_mentions, lose.tags, lose.name_types), "jsonl"
    ),
    "corefud": Writer(
        corefud.write, ".conllu", (*_NOT_JSON, lose.crossing_sentences, *_BRACKETS), "corefud"
    ),
    "conll2012": Writer(
        conll2012.write,
        ".conll",
        (*_NOT_JSON, *_PLAIN_SPANS, *_BRACKETS, lose.chain_types, lose.features, lose.spacing),
        "conll2012",
    ),
    "webanno": Writer(
        webanno.write, ".tsv", (*_NOT_JSON, *_PLAIN_SPANS, lose.tags, lose.paragraphs), "webanno"
    ),
    "predictions": Writer(predictions.write, ".jsonl", (lose.wordless, lose.gaps)),
    "text": Writer(resolved_text.write, ".txt"),
    "html": Writer(page.write, ".html"),
    "terminal": Writer(terminal.write, ".txt"),
}
WRITERS |= {"coref_jsonl": WRITERS["jsonl"], "senticoref": WRITERS["webanno"]}  # readers' names

CORPUS_SUFFIXES = {
    suffix for name in READERS.keys() - {"text"} for suffix in READERS[name].suffixes
}


def read_documents(
    inputs: Sequence[str], encoding: str | None = None, on_error: OnError = stop
) -> Iterator[Document]:
    """The documents of files, folders and zips, lazily. No input, or "-", is standard input."""
    for path in inputs or ["-"]:
        yield from map(with_text, read_any(path, encoding=encoding, on_error=on_error))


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


def write_documents(documents: Iterable[Document], name: str, stream: TextIO) -> None:
    """Write them in the format `name`, and report what it could not hold."""
    report_losses(write_quietly(documents, name, stream), name)


def write_quietly(documents: Iterable[Document], name: str, stream: TextIO) -> Losses:
    writer = WRITERS[name]
    losses: Losses = Counter()

    def fit(document: Document) -> Document:
        if writer.format:
            lose.unread(document, losses, writer.format)
        for limit in writer.limits:
            document = limit(document, losses)
        return document

    losses.update(writer.write(map(fit, documents), stream))
    return +losses


def report_losses(losses: Losses, name: str) -> None:
    if losses:
        lines = (f"\n{count:>10,} {what}" for what, count in losses.items())
        note(f"{name} cannot hold:{''.join(lines)}")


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
            if isinstance(item, Document) and item.source is None:
                item = replace(item, source=Source(format, file.name))
            yield item
