"""Where a command's data goes."""

import io
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TextIO

from slovene_coref.errors import InputError
from slovene_coref.formats.splits import without_split


@contextmanager
def open_output(path: str | None, inputs: Sequence[str] = ()) -> Iterator[TextIO]:
    """Standard output, or a file that is replaced only once the block has succeeded. UTF-8."""
    if path is None or path == "-":
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", newline="\n")
        yield sys.stdout
        sys.stdout.flush()
    elif Path(path).exists() and not Path(path).is_file():  # a device or a pipe cannot be replaced
        with open_file(Path(path)) as stream:
            yield stream
    else:
        with draft_of(path, inputs) as draft, open_file(draft) as stream:
            yield stream


@contextmanager
def draft_of(path: str, inputs: Sequence[str] = ()) -> Iterator[Path]:
    """A path to write to, which takes the place of `path` once the block has succeeded."""
    target = Path(path).resolve()
    _check(target, inputs, path)
    with TemporaryDirectory(prefix=".slovene-coref-", dir=target.parent) as folder:
        yield (draft := Path(folder, target.name))
        _replace(target, draft)


@contextmanager
def drafts_in(path: str, inputs: Sequence[str] = ()) -> Iterator[Path]:
    """A folder to write to, whose files move into `path` once the block has succeeded."""
    target = Path(path).resolve()
    _check(target, (), path)
    beside = target if target.is_dir() else target.parent
    with TemporaryDirectory(prefix=".slovene-coref-", dir=beside) as folder:
        yield Path(folder)
        target.mkdir(exist_ok=True)
        drafts = list(Path(folder).iterdir())
        for draft in drafts:
            _check(target / draft.name, inputs, str(Path(path, draft.name)))
        for draft in drafts:
            _replace(target / draft.name, draft)


def table(rows: Sequence[Sequence[object]]) -> str:
    """Columns of text: the first is set to the left, and the others to the right."""
    cells = [[f"{cell:,}" if isinstance(cell, int) else str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    lines = ([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])] for row in cells)
    return "".join("  ".join(line).rstrip() + "\n" for line in lines)


def _check(target: Path, inputs: Sequence[str], name: str) -> None:
    if not target.parent.is_dir():
        raise InputError("its folder does not exist", name)
    sources = (Path(without_split(input)).resolve() for input in inputs)
    if target.exists() and any(map(target.is_relative_to, sources)):
        raise InputError("this is an input, so it cannot be the output", name)


def open_file(path: Path) -> TextIO:
    return path.open("w", encoding="utf-8", newline="\n")


def _replace(target: Path, draft: Path) -> None:
    if target.exists():
        shutil.copymode(target, draft)
    draft.replace(target)
