"""Messages for standard error, which may quote a user's file."""

import re
import sys

# Control characters but for tab and line feed, and the marks that reorder text.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Text that a terminal shows and does not obey."""
    return _UNPRINTABLE.sub("\ufffd", text.replace("\r\n", "\n").replace("\r", "\n"))


def note(message: str) -> None:
    print(f"slovene-coref: {printable(message)}", file=sys.stderr)
