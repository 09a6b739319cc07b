"""Chains as text. Brackets and numbers carry them, so colour is a help and not a need."""

import os
from collections.abc import Iterable
from typing import TextIO

from slovene_coref.document import Document
from slovene_coref.notes import printable
from slovene_coref.view.marks import Piece, marks_of, nest, title_of

_COLOURS = ("36", "33", "35", "32", "34", "31")
_BOLD = "1"
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_MENTIONS_LISTED = 8


def write(documents: Iterable[Document], stream: TextIO) -> None:
    coloured = stream.isatty() and not os.environ.get("NO_COLOR")
    for index, document in enumerate(documents):
        stream.write("\n" * (index > 0))
        for text, style in _styled(document):
            text = printable(text)
            stream.write(f"\x1b[{style}m{text}\x1b[0m" if coloured and style and text else text)


def _styled(document: Document) -> Iterable[tuple[str, str]]:
    if document.id and document.id != "stdin":
        yield from ((document.id, _BOLD), ("\n", ""))
    marks = marks_of(document)
    end = max([len(document.text.rstrip()), *(mark.mention.end for mark in marks)])
    yield from _marked(nest(document, marks, (0, end)), "")
    yield "\n\n" if marks else "\n", ""
    for number, chain in enumerate(document.chains, 1):
        title = f"{number:>3} {chain.name or title_of(chain.mentions)}"
        yield title + f" ({chain.type})" * bool(chain.type), _colour(number)
        listed = [title_of([mention]) for mention in chain.mentions[:_MENTIONS_LISTED]]
        if (more := len(chain.mentions) - len(listed)) > 0:
            listed.append(f"and {more} more")
        yield f": {' · '.join(listed)}\n", ""


def _marked(content: list[str | Piece], style: str) -> Iterable[tuple[str, str]]:
    for item in content:
        if isinstance(item, str):
            yield item, style
        else:
            colour = _colour(item.mark.chain)
            yield "[" if item.is_first else "[…", colour
            yield from _marked(item.content, colour)
            number = str(item.mark.chain).translate(_SUBSCRIPTS)
            yield ("]" if item.is_last else "…]") + number, colour


def _colour(chain: int) -> str:
    return _COLOURS[(chain - 1) % len(_COLOURS)]
