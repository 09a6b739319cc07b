"""The text with each entity's name after its mentions: `Včeraj je dejal [Janez Novak], da ...`.

Slovene inflects, and a verb can be a mention, so a name is added and never substituted.
"""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import TextIO

import regex

from slovene_coref.document import Chain, Document, Mention
from slovene_coref.formats.grammar import is_nominative, part_of_speech
from slovene_coref.formats.losses import Losses
from slovene_coref.linking.spelling import stem
from slovene_coref.notes import printable

_WORD = regex.compile(r"\w+")
_INVISIBLE = regex.compile(r"\p{Cf}")


def write(documents: Iterable[Document], stream: TextIO) -> Losses:
    losses: Losses = Counter()
    for index, document in enumerate(documents):
        losses["chains that have no name to add"] += sum(
            len(chain.mentions) > 1 and not _name_of(chain, document) for chain in document.chains
        )
        text = "\n" * (index > 0) + with_names(document).removesuffix("\n") + "\n"
        stream.write(printable(text) if stream.isatty() else text)
    return losses


def with_names(document: Document) -> str:
    places: dict[int, list[tuple[Mention, str]]] = defaultdict(list)
    for chain in document.chains:
        if name := _name_of(chain, document):
            stems = _stems(name)
            for mention in chain.mentions:
                if mention.nodes and stems not in _stems(mention.text):
                    places[_place_of(mention, document)].append((mention, name))

    parts, position = [], 0
    for place, named in sorted(places.items()):
        named.sort(key=lambda item: -item[0].start)  # from the inside out, as brackets close
        names = " ".join(dict.fromkeys(f"[{name}]" for _, name in named))
        opens_sentence = place == 0 or document.text[place - 1].isspace()  # only a zero can
        parts += [document.text[position:place], f"{names} " if opens_sentence else f" {names}"]
        position = place
    return "".join(parts) + document.text[position:]


def _place_of(mention: Mention, document: Document) -> int:
    """After its last word, so that `NLB-ja` stays whole."""
    if not mention.words:
        return mention.end
    return max(mention.end, document.words[mention.word_end - 1].end)


def _stems(text: str) -> str:
    """The same for every case of a name, and a substring only by whole words."""
    words = _WORD.findall(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)))
    return f" {' '.join(map(stem, words))} "


def _name_of(chain: Chain, document: Document) -> str | None:
    """A chain of a corpus has no name, and gets its best mention that the tags show has a noun."""
    if chain.name:
        return " ".join(str(chain.name).split())
    options = []
    for mention in chain.mentions:
        tags = [document.words[word].tags for word in mention.words]
        is_name = [bool(tag.name_type) or part_of_speech(tag) == "PROPN" for tag in tags]
        if any(is_name) or "NOUN" in map(part_of_speech, tags):
            merit = all(is_name), any(is_name), any(map(is_nominative, tags)), sum(is_name)
            options.append((merit, " ".join(mention.text.split())))
    return max(options, key=lambda option: option[0])[1] if options else None
