"""Times `resolve --ray` against one process on the same cores, and checks that they agree.

Each is run on a corpus and on its first fifth. The difference leaves out the start-up.
"""

import argparse
import statistics
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from held_out import count_words, passages, write_texts

COMMAND = [sys.executable, "-m", "slovene_coref.cli", "resolve"]
SYSTEMS = {"one process": [], "`--ray`": ["--ray"]}


def run(articles: list[str], options: list[str]) -> tuple[float, bytes]:
    """Seconds from start to exit, and all that was written."""
    with TemporaryDirectory() as folder:
        source, output = Path(folder, "articles.jsonl"), Path(folder, "output")
        write_texts(articles, source)
        start = time.perf_counter()
        subprocess.run([*COMMAND, source, "-o", output, *options], check=True)
        seconds = time.perf_counter() - start
        files = sorted(output.glob("*.jsonl")) if output.is_dir() else [output]
        return seconds, b"".join(file.read_bytes() for file in files)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("conllu", type=Path, help="a CoNLL-U file, whose '# text' lines are used")
    parser.add_argument("--articles", type=int, default=1000, help="default: %(default)s")
    parser.add_argument("--rounds", type=int, default=3, help="default: %(default)s")
    arguments = parser.parse_args()

    articles = passages(arguments.conllu, arguments.articles)
    fifth = articles[: len(articles) // 5]
    words, fifth_words = count_words(articles), count_words(fifth)
    rates: dict[str, list[float]] = {name: [] for name in SYSTEMS}
    start_ups: dict[str, list[float]] = {name: [] for name in SYSTEMS}
    outputs = set()
    for _ in range(arguments.rounds):  # in turns, so that a busy spell falls on both
        for name, options in SYSTEMS.items():
            short, _ = run(fifth, options)
            long, output = run(articles, options)
            rates[name].append(rate := (words - fifth_words) / (long - short))
            start_ups[name].append(short - fifth_words / rate)
            outputs.add(output)
    if len(outputs) > 1:
        sys.exit("the outputs differ")

    print(f"{words:,} words; medians of {arguments.rounds}; the outputs are the same\n")
    print("| run | words/s | of one process | start-up, s |\n|---|---|---|---|")
    for name in SYSTEMS:
        rate, start_up = statistics.median(rates[name]), statistics.median(start_ups[name])
        share = rate / statistics.median(rates["one process"])
        print(f"| {name} | {rate:,.0f} | {share:.0%} | {start_up:.1f} |")


if __name__ == "__main__":
    main()
