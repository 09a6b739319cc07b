"""The error for input that its owner can fix."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """A fault in a file, a document or an option. Commands print it without a traceback."""

    is_user_error = True  # the mark that the `allennlp` command looks for

    def __init__(self, reason: str, source: str | None = None, line: int | None = None) -> None:
        super().__init__(reason, source, line)
        self.reason, self.source, self.line = reason, source, line

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.source, self.line) if part is not None)
        return f"{place}: {self.reason}" if place else self.reason


class TooLarge(InputError):
    """Input that is well formed, but past a limit."""


@contextmanager
def located(source: str, line: int | None = None) -> Iterator[None]:
    """Give a file and line to any `InputError` of the block that has none."""
    try:
        yield
    except InputError as error:
        raise type(error)(error.reason, error.source or source, error.line or line) from None
