"""SentiCoref 1.0: WebAnno TSV 3.2 with a name, a sentiment and a chain layer."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from statistics import mode

from slovene_coref.document import Chain, Document, Span, Tags
from slovene_coref.errors import InputError, located
from slovene_coref.formats.files import InputFile
from slovene_coref.text.sentences import find_sentences

SUFFIXES = (".tsv",)

_LINK = re.compile(r".*->(\d+)-(\d+)")  # chain, then mention
_LABEL = re.compile(r"(.*?)(\[\d+\])?")  # a label of several words has an id
_ESCAPE = re.compile(r"\\(.)")

_Layer = dict[tuple[str, str], Span]  # (label, id) to words


def read(file: InputFile) -> Iterator[Document]:
    texts: list[str] = []
    forms: list[str] = []
    names: _Layer = {}
    sentiments: _Layer = {}
    links: _Layer = {}
    for number, line in file.lines():
        if line.startswith("#Text="):
            texts.append(_ESCAPE.sub(r"\1", line.removeprefix("#Text=").rstrip()))
        elif line.strip() and not line.startswith("#"):
            columns = line.rstrip().split("\t")
            with located(file.name, number):
                if len(columns) != 7:
                    raise InputError(f"expected 7 columns, found {len(columns)}")
                _extend(names, columns[3], _LABEL, len(forms))
                _extend(sentiments, columns[4], _LABEL, len(forms))
                _extend(links, columns[5], _LINK, len(forms))
            forms.append(_ESCAPE.sub(r"\1", columns[2]))

    with located(file.name):
        if not texts:
            raise InputError("this is not WebAnno TSV: it has no '#Text=' line")
        document = Document.from_sentences([forms], " ".join(texts), file.stem)
        if document.text[document.words[-1].end if forms else 0 :].strip():
            raise InputError("the rows end before the text does: is the file cut off?")

    words = list(document.words)
    for (name_type, _), span in reversed(names.items()):  # the outer name comes first, and wins
        for index in range(*span):
            words[index] = words[index]._replace(tags=Tags(name_type=name_type))
    sentences = find_sentences(forms, keep_whole=links.values())
    document = replace(document, words=tuple(words), sentences=sentences)
    yield document.with_chains(_chains(document, links, names, sentiments))


def _extend(layer: _Layer, cell: str, pattern: re.Pattern[str], word: int) -> None:
    for value in [] if cell == "_" else cell.split("|"):
        if not (match := pattern.fullmatch(value)):
            raise InputError(f"{value!r} is not a chain link such as '*->6-1'")
        key = (match[1], match[2] or str(word))
        layer[key] = (layer.get(key, (word,))[0], word + 1)


def _chains(
    document: Document, links: _Layer, names: _Layer, sentiments: _Layer
) -> Iterator[Chain]:
    mentions = defaultdict(list)
    for (chain, _), span in links.items():
        mentions[chain].append(document.mention_of_words(*span))
    types, polarities = _labels_by_chain(names, links), _labels_by_chain(sentiments, links)
    for chain, members in mentions.items():
        yield Chain(
            tuple(members),
            type=mode(types[chain]) if types[chain] else None,
            attributes={"sentiment": polarities[chain][-1]} if polarities[chain] else {},
        )


def _labels_by_chain(layer: _Layer, links: _Layer) -> dict[str, list[str]]:
    """A label belongs to the chain of the smallest mention around it."""
    labels = defaultdict(list)
    for (label, _), (start, end) in layer.items():
        around = [
            (last - first, chain)
            for (chain, _), (first, last) in links.items()
            if first <= start and end <= last
        ]
        if around:
            labels[min(around)[1]].append(label)
    return labels
