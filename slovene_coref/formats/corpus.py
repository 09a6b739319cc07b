"""Reading a corpus in any format, or one split of it, with tags from side files."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from slovene_coref.document import Document
from slovene_coref.errors import InputError
from slovene_coref.formats import jsonl
from slovene_coref.formats.files import OnError, stop
from slovene_coref.formats.predictions import Prediction
from slovene_coref.formats.readers import read_any, with_text
from slovene_coref.formats.side_tags import with_tags
from slovene_coref.formats.splits import PUBLISHED, read_split, without_split


@dataclass(frozen=True)
class CorpusReader:
    """A location is a file, folder or zip, `PATH#test` for a split, or "-" for standard input."""

    split_file: Path | None = None
    tags: str | None = None
    encoding: str | None = None
    on_error: OnError = stop

    def documents(self, locations: Sequence[str]) -> Iterator[Document]:
        if self.split_file and all(without_split(path) == path for path in locations):
            raise InputError("a split file needs the name of a split, as in PATH#test")
        for document in map(with_text, self.responses(locations)):
            yield with_tags(document, self.tags) if self.tags else document

    def responses(self, locations: Sequence[str]) -> Iterator[Document | Prediction]:
        """Published predictions too, which have no text until they meet their key."""
        split_files = [self.split_file] if self.split_file else PUBLISHED.values()
        read = partial(read_any, encoding=self.encoding, on_error=self.on_error)
        for location in locations or ["-"]:
            yield from read_split(location, read, split_files)


def with_given_mentions(documents: Iterable[Document], on_error: OnError) -> Iterator[Document]:
    for document in documents:
        if document.annotated or document.given_mentions is not None:
            yield document.with_given_mentions()
        else:
            error = document.error("has no mentions, and --given-mentions needs them")
            on_error(error, as_written(document))


def as_written(document: Document) -> str:
    """What a rejects file keeps of a document that could be read."""
    return jsonl.dump(jsonl.to_json(document)).rstrip()


def reject_line(error: InputError, original: str | None) -> str:
    """A line of a rejects file."""
    record = {"file": error.source, "line": error.line, "reason": error.reason}
    return jsonl.dump(record | {"input": original})
