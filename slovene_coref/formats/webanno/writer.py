from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import accumulate, islice
from typing import TextIO

from slovene_coref.document import Document, Span
from slovene_coref.errors import InputError
from slovene_coref.formats.webanno.escapes import escape_text, escape_value, width

# The chain layer that every INCEpTION project can have without defining it.
_HEADER = (
    "#FORMAT=WebAnno TSV 3.3\n"
    "#T_CH=de.tudarmstadt.ukp.dkpro.core.api.coref.type.CoreferenceLink"
    "|referenceRelation|referenceType\n\n"
)


def write(documents: Iterable[Document], stream: TextIO) -> None:
    first_two = list(islice(documents, 2))
    if len(first_two) > 1:
        raise InputError("a WebAnno file holds one document: write to a folder, with -o FOLDER/")
    for document in first_two:
        stream.write(_HEADER)
        stream.writelines(line + "\n" for line in _lines(document))


def _lines(document: Document) -> Iterator[str]:
    text, words = document.text, document.words
    units = list(accumulate(map(width, text), initial=0)) if width(text) > len(text) else None
    links = _links(document)
    for number, (first, last) in enumerate(document.sentences, start=1):
        yield ""
        sentence = text[words[first].start : words[last - 1].end]
        yield from (f"#Text={escape_text(line)}" for line in sentence.split("\n"))
        for index in range(first, last):
            whole = (words[index].start, words[index].end)
            parts = sorted(links[index].keys() - {whole})
            for part, (start, end) in enumerate([whole, *parts]):
                id = f"{number}-{index - first + 1}" + f".{part}" * (part > 0)
                offsets = f"{units[start]}-{units[end]}" if units else f"{start}-{end}"
                stacked = links[index].get((start, end), [("_", "_")])
                cells = map("|".join, zip(*stacked, strict=True))
                yield "\t".join([id, offsets, escape_text(text[start:end]), *cells, ""])


def _links(document: Document) -> dict[int, dict[Span, list[tuple[str, str]]]]:
    """The relation and type cells on each word, or on the part of it that a mention covers."""
    links: dict[int, dict[Span, list[tuple[str, str]]]] = defaultdict(dict)
    for id, chain in enumerate(document.chains, start=1):
        type = f"{escape_value(str(chain.type)) if chain.type else '*'}[{id}]"
        for number, mention in enumerate(chain.mentions, start=1):
            for index in mention.words:
                word = document.words[index]
                part = (max(word.start, mention.start), min(word.end, mention.end))
                links[index].setdefault(part, []).append((f"*->{id}-{number}", type))
    return links
