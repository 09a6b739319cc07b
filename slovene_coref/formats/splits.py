"""Splits of a corpus. A split file has three lines of comma-separated ids: train, dev and test."""

from collections.abc import Callable, Collection, Iterable
from pathlib import Path
from typing import Protocol, TypeVar

from slovene_coref.errors import InputError
from slovene_coref.formats.folders import find_files

SPLITS = ("train", "dev", "test")
PUBLISHED = {
    corpus: Path(__file__).with_name("published_splits") / f"{corpus}.txt"
    for corpus in ("senticoref", "coref149")
}


class _Named(Protocol):
    @property
    def id(self) -> str: ...


Named = TypeVar("Named", bound=_Named)


def without_split(location: str) -> str:
    path, _, split = location.rpartition("#")
    return path if path and split in SPLITS else location


def read_split(
    location: str,
    read: Callable[[str, Collection[str] | None], Iterable[Named]],
    split_files: Collection[Path],
) -> Iterable[Named]:
    """All that is at `PATH`, or one split of it for `PATH#train`, `#dev` and `#test`.

    `read` gets the path and the ids that may be wanted. Of several split files, the one that
    lists the most of the corpus's documents is taken.
    """
    path = without_split(location)
    if not (split := location[len(path) + 1 :]):
        return read(path, None)
    if not split_files:
        raise InputError(f"this corpus has no published split: '#{split}' needs a split file")
    listed = {file: _ids(file, split) for file in split_files}
    wanted = {id for ids in listed.values() for id in ids}
    documents = {document.id: document for document in read(path, wanted) if document.id in wanted}
    file, ids = max(listed.items(), key=lambda item: len(documents.keys() & item[1]))
    if missing := [id for id in ids if id not in documents]:
        raise InputError(
            f"{len(missing)} documents of the {split} split in {file} are missing, "
            f"such as {missing[0]!r}: give the whole corpus, or another split file",
            path,
        )
    return [documents[id] for id in ids]


def _ids(path: Path, split: str) -> list[str]:
    lines = [line for file in find_files(path, ()) for _, line in file.lines() if line.strip()]
    if len(lines) != len(SPLITS):
        raise InputError("expected three lines of ids: train, dev and test", str(path))
    return lines[SPLITS.index(split)].replace(",", " ").split()
