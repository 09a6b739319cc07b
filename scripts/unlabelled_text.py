"""Gathers the text that `senticoref_bundled` is distilled on, as JSON Lines on standard output.

Running text from CoNLL-U files and the openings of plain texts is cut into documents of about the
length of a news article.
"""

import argparse
import sys
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from slovene_coref.formats import jsonl

WORDS_PER_DOCUMENT = 430


def passages(path: Path) -> Iterator[str]:
    lines = path.read_text("utf-8").splitlines()
    if path.suffix == ".conllu":
        return (line.removeprefix("# text = ") for line in lines if line.startswith("# text = "))
    return (line + "\n\n" for line in lines if line.strip())


def documents(passages: Iterable[str]) -> Iterator[str]:
    text = ""
    for passage in passages:
        text += passage + " "
        if len(text.split()) >= WORDS_PER_DOCUMENT:
            yield text.strip()
            text = ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--per-text", type=int, default=1, help="documents from each plain text")
    arguments = parser.parse_args()
    sys.stdout.reconfigure(encoding="utf-8")
    for path in arguments.files:
        limit = None if path.suffix == ".conllu" else arguments.per_text
        for index, text in enumerate(islice(documents(passages(path)), limit)):
            sys.stdout.write(jsonl.dump({"id": f"{path.stem}-{index}", "text": text}))


if __name__ == "__main__":
    main()
