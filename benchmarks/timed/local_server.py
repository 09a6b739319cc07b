"""`slovene-coref serve` on a free loopback port."""

import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread

COMMAND = [sys.executable, "-m", "slovene_coref.cli", "serve", "--port", "0"]


@contextmanager
def local_server() -> Iterator[tuple[int, int]]:
    """Its process id and port."""
    with subprocess.Popen(COMMAND, stderr=subprocess.PIPE, text=True) as process:
        try:
            ports = (re.search(r"running on http://\S+:(\d+)", line) for line in process.stderr)
            port = int(next(filter(None, ports))[1])
            Thread(target=sys.stderr.writelines, args=[process.stderr], daemon=True).start()
            yield process.pid, port
        finally:
            process.kill()
