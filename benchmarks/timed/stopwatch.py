"""Each `with_*.py` times one system, without its loading, on a JSON Lines file of texts."""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path

WARM_UP = ["Janez Novak je župan Kranja. Včeraj je dejal, da bo odstopil. " * 20]


def print_seconds(resolve_all: Callable[[list[str]], object]) -> None:
    texts = [json.loads(line)["text"] for line in Path(sys.argv[1]).read_bytes().splitlines()]
    resolve_all(WARM_UP)
    start = time.perf_counter()
    resolve_all(texts)
    print(time.perf_counter() - start)
