"""Input files, wherever they lie: alone, in a folder, in a zip or in a pipe."""

import codecs
import io
import re
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePath
from typing import IO, Any, Self, TextIO

from slovene_coref.errors import InputError
from slovene_coref.formats.notes import note

MAX_RECORD = 1 << 28  # characters of a line, or of a file that is one document
MAX_ZIP_GROWTH = 100  # text packs to about a sixth
_SMALL_ZIP = 1 << 26  # bytes that any zip may unpack to
_CHUNK = 1 << 16
_HIDDEN = re.compile(r"\.[^.].*|__MACOSX")
_UNDECODED = re.compile("[\udc80-\udcff]")
_FIRST_ROW = re.compile(rb"^[ \t]*[^#\s].*\n", re.MULTILINE)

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

    @classmethod
    def at(cls, path: Path) -> Self:
        return cls(_UNDECODED.sub("\ufffd", str(path)), lambda: path.open("rb"))

    @property
    def stem(self) -> str:
        return PurePath(self.name).stem

    @property
    def suffix(self) -> str:
        return PurePath(self.name).suffix.lower()

    def lines(self, on_undecodable: OnError = stop) -> Iterator[tuple[int, str]]:
        """Numbered lines, without their line ends."""
        with self.open_text(newline=None, errors="surrogateescape") as stream:
            for number, line in enumerate(iter(partial(stream.readline, MAX_RECORD), ""), start=1):
                if len(line) == MAX_RECORD:
                    raise self._too_long(number)
                if _UNDECODED.search(line):
                    on_undecodable(self._wrong_encoding(number), None)
                else:
                    yield number, line.rstrip("\n")

    def read_text(self) -> str:
        with self.open_text() as stream:
            if len(text := stream.read(MAX_RECORD)) == MAX_RECORD:
                raise self._too_long()
        return text

    def read_bytes(self) -> bytes:
        with self._open_bytes() as stream:
            if len(data := stream.read(MAX_RECORD)) == MAX_RECORD:
                raise self._too_long()
        return data

    @contextmanager
    def open_text(self, newline: str | None = "", errors: str = "strict") -> Iterator[TextIO]:
        with self._open_bytes() as raw:
            head = raw.peek(64)[:64]
            encoding = self._encoding_of(head)
            # UTF-16 without a byte order mark would pass for UTF-8.
            if encoding == "utf-8-sig" and 4 * head.count(0) > len(head):
                raise self._wrong_encoding()
            try:
                with io.TextIOWrapper(raw, encoding, errors, newline) as stream:
                    yield stream
            except UnicodeError:
                raise self._wrong_encoding() from None

    @contextmanager
    def peek(self) -> Iterator[tuple[str, Self]]:
        """The text through the first line that is no comment, and the file to be read once.

        It waits for no more than that line, so a pipe that is fed line by line keeps flowing.
        """
        with self._open_bytes() as stream:
            head = bytearray()
            while len(head) < MAX_RECORD and (chunk := stream.read1(_CHUNK)):
                head += chunk
                if b"\n" in chunk and _FIRST_ROW.search(head.removeprefix(codecs.BOM_UTF8)):
                    break
            text = head.decode(self._encoding_of(bytes(head[:2])), errors="replace")
            yield text, replace(self, open=lambda: io.BufferedReader(_Replay(head, stream), _CHUNK))

    @contextmanager
    def _open_bytes(self) -> Iterator[Any]:  # buffered, so it has `peek` and `read1`
        try:
            with self.open() as stream:
                yield stream
        except (zipfile.BadZipFile, zlib.error, EOFError) as error:
            raise InputError(f"the zip is damaged: {error}", self.name) from None

    def _encoding_of(self, head: bytes) -> str:
        utf_16 = head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        return self.encoding or ("utf-16" if utf_16 else "utf-8-sig")

    def _wrong_encoding(self, line: int | None = None) -> InputError:
        reason = f"this is not {self.encoding or 'UTF-8'}: name its encoding with --encoding"
        return InputError(reason, self.name, line)

    def _too_long(self, line: int | None = None) -> InputError:
        return InputError(f"a record may have {MAX_RECORD:,} characters: split it", self.name, line)


class _Replay(io.RawIOBase):
    """A stream with its first bytes put back, since a pipe cannot be rewound."""

    def __init__(self, head: bytearray, rest: io.BufferedIOBase) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._head.read(len(buffer)) or self._rest.read1(len(buffer))
        buffer[: len(data)] = data
        return len(data)


def is_collection(path: str | Path) -> bool:
    """Whether `path` is a folder or a zip."""
    path = Path(path)
    return path.is_dir() or (
        path.is_file() and (path.suffix.lower() == ".zip" or zipfile.is_zipfile(path))
    )


def find_files(path: str | Path, suffixes: Collection[str] | None = None) -> Iterator[InputFile]:
    """The file at `path`, or those in that folder or zip: all, or those with these suffixes."""
    path = Path(path)
    if not path.exists():
        raise InputError("no such file or folder", str(path))
    if path.is_dir():
        for file in sorted(path.rglob("*")):
            if file.is_file() and _is_wanted(file.relative_to(path), suffixes):
                yield InputFile.at(file)
            elif file.is_symlink() and not file.is_file():
                note(f"skipped {file}, a link that leads to no file")
    elif is_collection(path):
        archive = _open_zip(path)
        for member in sorted(archive.namelist()):
            if not member.endswith("/") and _is_wanted(PurePath(member), suffixes):
                yield InputFile(f"{path}/{member}", partial(archive.open, member))
    else:
        yield InputFile.at(path)


def _open_zip(path: Path) -> zipfile.ZipFile:
    """Members are read in place, so their names can lead nowhere."""
    try:
        archive = zipfile.ZipFile(path)
    except zipfile.BadZipFile:
        raise InputError("this zip is damaged or cut off", str(path)) from None
    members = archive.infolist()
    # Only with these two methods does `zipfile` stop at the size that a member declares.
    bounded = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
    if any(member.flag_bits & 1 or member.compress_type not in bounded for member in members):
        raise InputError("this zip is encrypted or not deflated: unpack it first", str(path))
    size = sum(member.file_size for member in members)
    if size > max(_SMALL_ZIP, MAX_ZIP_GROWTH * path.stat().st_size):
        reason = f"this zip unpacks to {size:,} bytes, over {MAX_ZIP_GROWTH} times its size"
        raise InputError(f"{reason}: unpack it yourself if you trust it", str(path))
    return archive


def _is_wanted(path: PurePath, suffixes: Collection[str] | None) -> bool:
    hidden = any(map(_HIDDEN.fullmatch, path.parts))
    return not hidden and (suffixes is None or path.suffix.lower() in suffixes)
