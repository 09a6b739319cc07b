"""Raw text for timing."""

import json
import re
from collections.abc import Iterable
from itertools import cycle, islice
from pathlib import Path

from slovene_coref.text.segmentation import segment

SENTENCES_PER_ARTICLE = 25


def passages(conllu: Path, count: int, size: int = SENTENCES_PER_ARTICLE) -> list[str]:
    """Texts of `size` sentences from the file's `# text` lines, which start over at the end."""
    sentences = cycle(re.findall(r"^# text = (.*)", conllu.read_text("utf-8"), re.MULTILINE))
    return [" ".join(islice(sentences, size)) for _ in range(count)]


def count_words(texts: Iterable[str]) -> int:
    return sum(len(segment(text).words) for text in texts)


def write_texts(texts: Iterable[str], path: Path) -> None:
    lines = (json.dumps({"text": text}, ensure_ascii=False) + "\n" for text in texts)
    path.write_text("".join(lines), "utf-8")
