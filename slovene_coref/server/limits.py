"""What the server takes on, and how it says no."""

from dataclasses import dataclass

MEBIBYTE = 1 << 20


@dataclass(frozen=True)
class Limits:
    body_bytes: int = 2 * MEBIBYTE  # a long novel
    requests: int = 64  # at work and waiting
    documents: int = 10_000  # in one request

    @property
    def backlog_bytes(self) -> int:
        """Of all requests at work and waiting. Memory and waiting time both grow with it."""
        return 2 * self.body_bytes


class Refusal(Exception):
    """A request that gets an error status, with the reason to tell its client."""

    def __init__(self, status: int, reason: str) -> None:
        super().__init__(status, reason)
        self.status, self.reason = status, reason
