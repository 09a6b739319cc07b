"""Runs requests off the event loop, a few at a time, and refuses what would wait too long."""

import asyncio
import logging
import os
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from traceback import format_tb

from slovene_coref.errors import InputError, TooLarge
from slovene_coref.server.limits import Limits, Refusal

Job = Callable[[bytes], bytes]  # from a request's body to its answer's

logger = logging.getLogger(__name__)


class Workers:
    """Called from the event loop alone, so its counts need no lock."""

    def __init__(self, limits: Limits) -> None:
        count = (os.cpu_count() or 1) + 2  # the spare ones let short texts pass long ones
        self._pool = ThreadPoolExecutor(count, "request")
        self._free = asyncio.Semaphore(count)
        self._limits = limits
        self._requests = self._bytes = 0

    async def run(self, job: Job, body: bytes, has_left: Callable[[], Awaitable[bool]]) -> bytes:
        limits = self._limits
        if self._requests >= limits.requests or self._bytes + len(body) > limits.backlog_bytes:
            raise Refusal(503, "the server is busy: try again shortly")
        self._requests += 1
        self._bytes += len(body)
        try:
            async with self._free:
                if await has_left():  # or clients that time out and retry would bury the server
                    raise Refusal(408, "the client stopped waiting")
                return await asyncio.wrap_future(self._pool.submit(_attempt, job, body))
        finally:
            self._requests -= 1
            self._bytes -= len(body)


def _attempt(job: Job, body: bytes) -> bytes:
    try:
        return job(body)
    except InputError as error:
        raise Refusal(413 if isinstance(error, TooLarge) else 422, str(error)) from None
    except Exception as error:
        # An exception's message may quote the user's text, so the log gets only its place.
        frames = "".join(format_tb(error.__traceback__))
        logger.error("A request failed with %s:\n%s", type(error).__name__, frames)
        raise Refusal(500, "the server failed on this request") from None
