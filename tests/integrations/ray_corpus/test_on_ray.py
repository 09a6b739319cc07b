"""The command on a real, local Ray."""

import json
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import pytest
import ray  # noqa: F401  (it brings its own psutil)

psutil = pytest.importorskip("psutil")

PATIENCE = 300  # seconds, so that a hang ends


@contextmanager
def running(*arguments):
    command = [sys.executable, "-m", "slovene_coref.cli", "resolve", *map(str, arguments)]
    with psutil.Popen(command, stdin=subprocess.DEVNULL) as job:
        try:
            yield job
        finally:
            with suppress(psutil.NoSuchProcess):
                job.terminate()


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def command_line(process):
    try:
        return " ".join(process.cmdline())
    except psutil.NoSuchProcess:  # a zombie too
        return ""


def test_each_document_once_after_a_killed_job_and_killed_workers(
    resolve, records, as_lines, joined, fixtures, tmp_path
):
    source, out, rejects = tmp_path / "in.jsonl", tmp_path / "out", tmp_path / "rejects.jsonl"
    documents = records(80, 3 * (fixtures / "novica.txt").read_text("utf-8"))
    source.write_text(as_lines([{"id": "first"}, *documents, {"id": "last"}]), "utf-8")
    arguments = [source, "-o", out, "--rejects", rejects, "--shard-size", 3000]

    def shards():
        return {path: path.stat().st_ino for path in out.glob("*.jsonl")}

    with running(*arguments, "--threads", 2, "--ray") as job:
        wait_until(lambda: shards() or job.poll() is not None)
        processes = job.children(recursive=True)
        started = " ".join(map(command_line, processes))
        job.kill()
    wait_until(lambda: not any("::MapWorker" in command_line(p) for p in processes))
    for process in processes:  # one of Ray's agents would take another minute to leave
        with suppress(psutil.NoSuchProcess):
            process.kill()
    assert "--node_ip_address=127.0.0.1" in started
    assert "dashboard.py" not in started  # the server that asks for cloud metadata
    finished = shards()
    assert 0 < joined(out).count("\n") < len(documents)

    with running(*arguments, "--threads", 2, "--ray") as job:
        wait_until(lambda: len(shards()) > len(finished) or job.poll() is not None)
        workers = [p for p in job.children(recursive=True) if "::MapWorker" in command_line(p)]
        assert workers
        for worker in workers:
            worker.kill()
        assert joined(out).count("\n") < len(documents)
        assert job.wait(PATIENCE) == 3

    assert finished.items() < shards().items()  # none was written again
    assert [json.loads(line)["line"] for line in rejects.read_text().splitlines()] == [1, 82]
    assert joined(out) == resolve(source, "--rejects", rejects)[1]
