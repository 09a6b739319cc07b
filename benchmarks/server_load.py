"""Loads `slovene-coref serve` on loopback, and compares it with the library. For Linux."""

import argparse
import json
import re
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from http.client import HTTPConnection
from itertools import cycle, islice, takewhile
from pathlib import Path
from statistics import quantiles
from typing import NamedTuple

from held_out import SENTENCES_PER_ARTICLE, passages
from timed.local_server import local_server

from slovene_coref import Resolver
from slovene_coref.formats import jsonl

SENTENCES = 1250
MEMORY_SAMPLES = 6


class Case(NamedTuple):
    body: bytes
    answer: bytes  # the library's
    words: int


class Result(NamedTuple):
    status: int
    is_equal: bool
    words: int
    seconds: float


def cases_of(texts: list[str], resolver: Resolver) -> list[Case]:
    return [
        Case(
            json.dumps({"text": document.text}).encode(),
            jsonl.dump(jsonl.to_json(document)).rstrip().encode(),
            len(document.words),
        )
        for document in resolver.resolve_many(texts)
    ]


def library_rate(texts: list[str], resolver: Resolver, seconds: float) -> float:
    start = time.perf_counter()
    in_time = takewhile(lambda _: time.perf_counter() < start + seconds, cycle(texts))
    words = sum(len(document.words) for document in resolver.resolve_many(in_time))
    return words / (time.perf_counter() - start)


def post(connection: HTTPConnection, case: Case) -> Result:
    start = time.perf_counter()
    connection.request("POST", "/resolve", case.body)
    response = connection.getresponse()
    is_equal = response.read() == case.answer
    return Result(response.status, is_equal, case.words, time.perf_counter() - start)


def client(port: int, cases: Iterator[Case], deadline: float) -> list[Result]:
    connection = HTTPConnection("127.0.0.1", port)
    in_time = takewhile(lambda _: time.perf_counter() < deadline, cases)
    return [post(connection, case) for case in in_time]


def megabytes(pid: int) -> int:
    return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) // 1000


def health_checks(port: int, request: Future) -> Iterator[float]:
    """The seconds that each takes, for as long as the request is at work."""
    connection = HTTPConnection("127.0.0.1", port)
    while True:
        start = time.perf_counter()
        connection.request("GET", "/health")
        connection.getresponse().read()
        yield time.perf_counter() - start
        if wait([request], timeout=0.05).done:
            return


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("conllu", type=Path, help="a CoNLL-U file, whose '# text' lines are used")
    parser.add_argument(
        "--sentences", type=int, default=SENTENCES_PER_ARTICLE, help="in each request"
    )
    parser.add_argument("--clients", type=int, default=16)
    parser.add_argument("--seconds", type=float, default=60)
    arguments = parser.parse_args()
    size, clients, seconds = arguments.sentences, arguments.clients, arguments.seconds

    texts = passages(arguments.conllu, SENTENCES // size, size)
    resolver = Resolver.load()
    cases = cases_of(texts, resolver)
    (long,) = cases_of(["\n\n".join(texts)], resolver)

    # The library is timed on both sides of the server, since a shared machine's speed drifts.
    before = library_rate(texts, resolver, seconds / 2)
    with local_server() as (pid, port), ThreadPoolExecutor(clients) as pool:
        start, memory = time.perf_counter(), []
        shares = (islice(cycle(cases), n * len(cases) // clients, None) for n in range(clients))
        futures = [pool.submit(client, port, share, start + seconds) for share in shares]
        for _ in range(MEMORY_SAMPLES):
            time.sleep(seconds / MEMORY_SAMPLES)
            memory.append(megabytes(pid))
        results = [result for future in futures for result in future.result()]
        rate = sum(r.words for r in results if r.is_equal) / (time.perf_counter() - start)

        request = pool.submit(post, HTTPConnection("127.0.0.1", port), long)
        health = list(health_checks(port, request))
        everything = [*results, request.result()]
    after = library_rate(texts, resolver, seconds / 2)

    latency = quantiles((result.seconds for result in results), n=20)
    statuses = Counter(result.status for result in everything)
    rows = {
        "library, words/s before and after": f"{before:,.0f} and {after:,.0f}",
        f"{clients} clients, words/s": f"{rate:,.0f} ({2 * rate / (before + after):.0%})",
        "answers equal to the library's": f"{sum(r.is_equal for r in everything):,}",
        "statuses": ", ".join(f"{status}: {count:,}" for status, count in statuses.items()),
        "seconds a request, median and 95th percentile": f"{latency[9]:.2f} and {latency[18]:.2f}",
        f"memory every {seconds / MEMORY_SAMPLES:g} s, MB": ", ".join(map(str, memory)),
        f"slowest health check during {long.words:,} words": f"{max(health) * 1000:.0f} ms",
    }
    print("| measure | result |\n|---|---|")
    print("\n".join(f"| {name} | {value} |" for name, value in rows.items()))


if __name__ == "__main__":
    main()
