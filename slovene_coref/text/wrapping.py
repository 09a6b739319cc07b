"""Tells the line breaks of hard-wrapped text from those that end a headline or a paragraph."""

from collections.abc import Sequence

import regex

_NO_WIDTH = regex.compile(r"[\p{M}\p{Cf}]")
_NEARBY = 3  # lines on each side that show how wide the text is set
_USUAL_WIDTH, _MAX_WIDTH = 60, 132
_FULL = 0.95  # editors differ in what they count as a column


def wrapped_lines(lines: Sequence[str]) -> list[bool]:
    """For each line, whether its paragraph goes on in the next one."""
    lines = [_NO_WIDTH.sub("", line).rstrip() for line in lines]
    next_words = ["".join(line.split(maxsplit=1)[:1]) for line in [*lines[1:], ""]]

    def nearby(index: int) -> slice:
        return slice(max(0, index - _NEARBY), index + _NEARBY + 1)

    def is_full(index: int) -> bool:
        width = max(map(len, lines[nearby(index)]))
        needed = len(lines[index]) + 1 + len(next_words[index])
        return (
            bool(lines[index] and next_words[index])
            and _FULL * width < needed
            and width <= _MAX_WIDTH
        )

    full = [is_full(index) for index in range(len(lines))]

    def is_wrapped(index: int, line: str) -> bool:
        if line and next_words[index] and (next_words[index][0].islower() or line.endswith(",")):
            return True
        # The longest line is always full, so a narrow one needs another to agree with it.
        return full[index] and (len(line) >= _USUAL_WIDTH or sum(full[nearby(index)]) > 1)

    return [is_wrapped(index, line) for index, line in enumerate(lines)]
