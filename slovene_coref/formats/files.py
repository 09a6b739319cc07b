"""One input file as lines, text or bytes, whether it lies on disk, in a zip or in a pipe."""

import codecs
import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path, PurePath
from typing import IO, Any, NamedTuple, Self, TextIO

from slovene_coref.errors import InputError

MAX_RECORD = 1 << 28  # characters of a line, or of a file that is one document
_CHUNK = 1 << 16
_UNDECODED = re.compile("[\udc80-\udcff]")
_FIRST_ROW = re.compile(rb"^[ \t]*[^#\s].*\n", re.MULTILINE)

# Called with the error and, where it is known, the document as it was written.
OnError = Callable[[InputError, str | None], None]


def stop(error: InputError, original: str | None) -> None:
    raise error


class Section(NamedTuple):
    """A run of lines that can be read without those before it."""

    position: int  # from `tell`, which also keeps the decoder's state, so any encoding will do
    first_line: int
    lines: int
    size: int  # in characters


@dataclass(frozen=True)
class InputFile:
    """A file in UTF-8, in UTF-16 with a byte order mark, or in the `encoding` given."""

    name: str
    open: Callable[[], IO[bytes]]
    encoding: str | None = None
    on_error: OnError = stop  # for a bad document in a file whose other documents can be read
    section: Section | None = None  # `lines` gives only these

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
        with self._open_lines() as stream:
            lines = self._numbered(stream)
            if self.section:
                stream.seek(self.section.position)
                lines = islice(self._numbered(stream, self.section.first_line), self.section.lines)
            for number, line in lines:
                if _UNDECODED.search(line):
                    on_undecodable(self._wrong_encoding(number), None)
                else:
                    yield number, line.rstrip("\n")

    def sections(self, size: int) -> Iterator[Section]:
        """The whole file, as runs of lines that just reach `size` characters."""
        with self._open_lines() as stream:
            position, first_line, filled = stream.tell(), 1, 0
            for number, line in self._numbered(stream):
                filled += len(line)
                if filled >= size:
                    yield Section(position, first_line, number + 1 - first_line, filled)
                    position, first_line, filled = stream.tell(), number + 1, 0
            if filled:
                yield Section(position, first_line, number + 1 - first_line, filled)

    def read_text(self) -> str:
        with self.open_text() as stream:
            if len(text := stream.read(MAX_RECORD + 1)) > MAX_RECORD:
                raise self._too_long()
        return text

    def read_bytes(self) -> bytes:
        with self._open_bytes() as stream:
            if len(data := stream.read(MAX_RECORD + 1)) > MAX_RECORD:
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

    def _open_lines(self) -> AbstractContextManager[TextIO]:
        return self.open_text(newline=None, errors="surrogateescape")

    def _numbered(self, stream: TextIO, start: int = 1) -> Iterator[tuple[int, str]]:
        for number, line in enumerate(iter(partial(stream.readline, MAX_RECORD + 1), ""), start):
            if len(line) > MAX_RECORD and not line.endswith("\n"):
                raise self._too_long(number)
            yield number, line

    @contextmanager
    def _open_bytes(self) -> Iterator[Any]:  # buffered, so it has `peek` and `read1`
        try:
            with self.open() as stream:
                yield stream
        except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError) as error:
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
