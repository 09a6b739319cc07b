import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

from slovene_coref import Resolver


@pytest.fixture(scope="session")
def resolver():
    return Resolver.load()


@pytest.fixture(scope="session")
def serve():
    """Run the command on a free port. Its `log` is there once it has stopped."""

    @contextmanager
    def serve(*options):
        command = [sys.executable, "-m", "slovene_coref.cli", "serve", "--port", "0", *options]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
        with subprocess.Popen(command, **pipes) as process:
            try:
                start = ""
                while not (url := re.search(r"running on (http://\S+)", start)):
                    line = process.stdout.readline()
                    assert line, start
                    start += line
                yield (server := SimpleNamespace(url=url[1]))
                process.send_signal(signal.SIGINT)
                server.log = process.communicate(timeout=60)[0]
            finally:
                process.kill()

    return serve
