"""Input files, wherever they lie: alone, in a folder or in a zip."""

import codecs
import io
import zipfile
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePath
from typing import IO, Any, TextIO

from slovene_coref.errors import InputError

# Called with the error and, where it is known, the document as it was written.
OnError = Callable[[InputError, str | None], None]


def stop(error: InputError, original: str | None) -> None:
    raise error


@dataclass(frozen=True)
class InputFile:
    """A file in UTF-8, in UTF-16 with a byte order mark, or in the `encoding` given."""

    name: str
    open: Callable[[], IO[bytes]]
    encoding: str | None = None
    on_error: OnError = stop  # for a bad document in a file whose other documents can be read

    @property
    def stem(self) -> str:
        return PurePath(self.name).stem

    def lines(self) -> Iterator[tuple[int, str]]:
        """Numbered lines, without their line ends."""
        with self.open_text(newline=None) as stream:
            for number, line in enumerate(stream, start=1):
                yield number, line.rstrip("\n")

    @contextmanager
    def open_text(self, newline: str | None = "") -> Iterator[TextIO]:
        raw: Any = self.open()  # buffered, so it can peek
        head = raw.peek(4)[:4]
        utf_16 = head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        encoding = self.encoding or ("utf-16" if utf_16 else "utf-8-sig")
        problem = f"this is not {self.encoding or 'UTF-8'}: name its encoding with --encoding"
        with io.TextIOWrapper(raw, encoding, newline=newline) as stream:
            if encoding == "utf-8-sig" and head.count(0) >= 2:  # UTF-16 would pass for UTF-8
                raise InputError(problem, self.name)
            try:
                yield stream
            except UnicodeError:
                raise InputError(problem, self.name) from None


def find_files(path: str | Path, suffixes: Collection[str]) -> Iterator[InputFile]:
    """The file at `path`, or those in that folder or zip that have one of the suffixes."""
    path = Path(path)
    if not path.exists():
        raise InputError("no such file or folder", str(path))
    if path.is_dir():
        for file in sorted(path.rglob("*")):
            if file.is_file() and _is_wanted(file.relative_to(path), suffixes):
                yield InputFile(str(file), partial(file.open, "rb"))
    elif path.is_file() and zipfile.is_zipfile(path):
        archive = zipfile.ZipFile(path)
        for member in sorted(archive.namelist()):
            if _is_wanted(PurePath(member), suffixes):
                yield InputFile(f"{path}/{member}", partial(archive.open, member))
    else:
        yield InputFile(str(path), partial(path.open, "rb"))


def _is_wanted(path: PurePath, suffixes: Collection[str]) -> bool:
    hidden = any(part.startswith(".") or part == "__MACOSX" for part in path.parts)
    return path.suffix.lower() in suffixes and not hidden
