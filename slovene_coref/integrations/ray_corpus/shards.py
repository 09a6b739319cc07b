"""Cutting a corpus into shards. A shard only points into the files, which its worker reads."""

import hashlib
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from slovene_coref.document import Document
from slovene_coref.errors import InputError
from slovene_coref.formats import jsonl, rucor
from slovene_coref.formats.detection import recognise
from slovene_coref.formats.files import InputFile, OnError, Section
from slovene_coref.formats.folders import about_a_corpus, files_in, is_collection, report_skipped
from slovene_coref.formats.readers import CORPUS_SUFFIXES
from slovene_coref.formats.registry import read_documents
from slovene_coref.formats.splits import without_split
from slovene_coref.integrations.ray_corpus import parquet

# The default size follows the corpus and not the cluster, so that a rerun on another cuts alike.
_SHARDS = 500
_SMALLEST, _LARGEST = 1 << 14, 1 << 20  # a core takes under a minute for the largest


@dataclass(frozen=True)
class Part:
    """Lines of JSON Lines, rows of Parquet, or all of any other input."""

    path: Path
    size: int
    modified: int
    section: Section | parquet.Rows | None = None

    def documents(self, encoding: str | None, on_error: OnError) -> Iterator[Document]:
        file = replace(_file(self.path, encoding), on_error=on_error)
        try:
            if isinstance(self.section, Section):
                yield from jsonl.read(replace(file, section=self.section))
            elif isinstance(self.section, parquet.Rows):
                yield from parquet.read(file, self.section)
            elif file.suffix == parquet.SUFFIX:
                for rows in parquet.sections(file, self.size):
                    yield from parquet.read(file, rows)
            else:
                yield from read_documents([str(self.path)], encoding, on_error)
        except InputError as error:
            on_error(error, None)
        if self.path.stat().st_mtime_ns != self.modified:
            raise InputError("this input changed during the run", file.name)

    def error(self, reason: str) -> InputError:
        line = self.section.first_line if self.section else None
        return InputError(reason, str(self.path), line)


@dataclass(frozen=True)
class Shard:
    number: int
    parts: tuple[Part, ...]


def find_inputs(locations: Sequence[str], encoding: str | None = None) -> list[Part]:
    """The files that one process would read, in its order, and any Parquet files among them."""
    return [_whole(path) for location in locations for path in _paths(location, encoding)]


def cut(files: Sequence[Part], encoding: str | None = None, size: int | None = None) -> list[Shard]:
    """Shards of about `size` bytes of input. Small files are joined, and large ones are cut."""
    size = size or min(max(sum(file.size for file in files) // _SHARDS, _SMALLEST), _LARGEST)
    groups: list[list[Part]] = [[]]
    filled = 0
    for part in (part for file in files for part in _parts(file, encoding, size)):
        if filled >= size:
            groups.append([])
            filled = 0
        groups[-1].append(part)
        filled += part.size
    return [Shard(number, tuple(parts)) for number, parts in enumerate(groups)]


def digest(paths: Iterable[Path]) -> str:
    """Of the files' names and contents, so that it survives a move or a copy."""
    total = hashlib.sha256()
    for path in paths:
        for file in _files_at(path):
            with file.open("rb") as stream:
                content = hashlib.file_digest(stream, "sha256")
            total.update(os.fsencode(file.name) + content.digest())
    return total.hexdigest()


def _paths(location: str, encoding: str | None) -> list[Path]:
    path = Path(location).absolute()  # workers have another working folder
    if location == "-" or without_split(location) != location or path.is_fifo():
        raise InputError("--ray reads only whole files and folders: save this to a file", location)
    if not path.exists():
        raise InputError("no such file or folder", location)
    if not path.is_dir():
        return [path]
    files = {inner: _file(inner, encoding) for inner in files_in(path)}
    found = list(files.values())
    if rucor.is_corpus(found):
        return [path]
    about = about_a_corpus(found, CORPUS_SUFFIXES | {parquet.SUFFIX})
    skipped = {inner: f.name for inner, f in files.items() if f.name in about or not _format(f)}
    report_skipped(list(skipped.values()), len(files), location)
    return [inner for inner in files if inner not in skipped]


def _files_at(path: Path) -> Iterable[Path]:
    return files_in(path) if path.is_dir() else [path]


def _file(path: Path, encoding: str | None) -> InputFile:
    return replace(InputFile.at(path), encoding=encoding)


def _whole(path: Path) -> Part:
    size = sum(file.stat().st_size for file in _files_at(path))
    return Part(path, size, path.stat().st_mtime_ns)


def _parts(whole: Part, encoding: str | None, size: int) -> list[Part]:
    file = _file(whole.path, encoding)
    format = None if is_collection(whole.path) else _format(file)
    try:
        if format == "parquet":
            return [replace(whole, size=s.size, section=s) for s in parquet.sections(file, size)]
        if format == "jsonl" and whole.size > size:
            return [replace(whole, size=s.size, section=s) for s in file.sections(size)]
    except InputError:
        pass  # a worker reads it up to the same fault, and rejects the rest
    return [whole]


def _format(file: InputFile) -> str | None:
    if file.suffix == parquet.SUFFIX:
        return "parquet"
    with file.peek() as (start, _):
        return recognise(start, file.suffix)
