"""Where a command's data goes."""

import io
import re
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TextIO

from slovene_coref.errors import InputError

# Control characters but for tab and line feed, and the marks that reorder text.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Text that a terminal shows and does not obey."""
    return _UNPRINTABLE.sub("\ufffd", text.replace("\r\n", "\n").replace("\r", "\n"))


@contextmanager
def open_output(path: str | None, inputs: Sequence[str] = ()) -> Iterator[TextIO]:
    """Standard output, or a file that is replaced only once the block has succeeded. UTF-8."""
    if path is None or path == "-":
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", newline="\n")
        yield sys.stdout
        sys.stdout.flush()
        return
    if Path(path).exists() and not Path(path).is_file():  # a device or a pipe cannot be replaced
        with Path(path).open("w", encoding="utf-8", newline="\n") as stream:
            yield stream
        return

    target = Path(path).resolve()
    if not target.parent.is_dir():
        raise InputError("its folder does not exist", path)
    if target.exists() and any(target.is_relative_to(Path(input).resolve()) for input in inputs):
        raise InputError("this is an input, so it cannot be the output", path)
    with TemporaryDirectory(prefix=".slovene-coref-", dir=target.parent) as folder:
        draft = Path(folder, target.name)
        with draft.open("w", encoding="utf-8", newline="\n") as stream:
            yield stream
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
