"""Backslash escapes, and the way that the format counts characters."""

import re

_LETTERS = {"t": "\t", "n": "\n", "r": "\r", "f": "\f", "b": "\b"}
_CONTROLS = {control: letter for letter, control in _LETTERS.items()}
_IN_TEXT = re.compile(r"[\\\x00-\x0a\x0c-\x1f]")
_IN_VALUE = re.compile(r"[\\\[\]|_;*\t\n\r]|->")
_ESCAPED = re.compile(r"\\(.)", re.DOTALL)


def escape_text(text: str) -> str:
    return _IN_TEXT.sub(_with_backslash, text)


def escape_value(value: str) -> str:
    return _IN_VALUE.sub(_with_backslash, value)


def unescape(text: str) -> str:
    return _ESCAPED.sub(lambda match: _LETTERS.get(match[1], match[1]), text)


def width(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _with_backslash(match: re.Match[str]) -> str:
    return "\\" + _CONTROLS.get(match[0], match[0])
