"""Input files, wherever they lie: alone, in a folder or in a zip."""

import io
import zipfile
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePath
from typing import IO

from slovene_coref.errors import InputError


@dataclass(frozen=True)
class InputFile:
    name: str
    open: Callable[[], IO[bytes]]

    @property
    def stem(self) -> str:
        return PurePath(self.name).stem

    def lines(self) -> Iterator[tuple[int, str]]:
        """Numbered lines, without their line ends."""
        try:
            with io.TextIOWrapper(self.open(), encoding="utf-8-sig") as stream:
                for number, line in enumerate(stream, start=1):
                    yield number, line.rstrip("\n")
        except UnicodeError:
            raise InputError("this is not UTF-8", self.name) from None


def find_files(path: str | Path, suffixes: Collection[str]) -> Iterator[InputFile]:
    """The file at `path`, or those in that folder or zip that have one of the suffixes."""
    path = Path(path)
    if not path.exists():
        raise InputError("no such file or folder", str(path))
    if path.is_dir():
        for file in sorted(path.rglob("*")):
            if file.is_file() and _is_wanted(file.relative_to(path), suffixes):
                yield InputFile(str(file), partial(file.open, "rb"))
    elif zipfile.is_zipfile(path):
        archive = zipfile.ZipFile(path)
        for member in sorted(archive.namelist()):
            if _is_wanted(PurePath(member), suffixes):
                yield InputFile(f"{path}/{member}", partial(archive.open, member))
    else:
        yield InputFile(str(path), partial(path.open, "rb"))


def _is_wanted(path: PurePath, suffixes: Collection[str]) -> bool:
    hidden = any(part.startswith(".") or part == "__MACOSX" for part in path.parts)
    return path.suffix.lower() in suffixes and not hidden
