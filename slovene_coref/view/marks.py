"""Mentions as properly nested pieces of text, which is all that a page or a terminal can show."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby

from slovene_coref.document import Document, Mention, Span

ZERO_SIGN = "∅"


@dataclass(frozen=True, eq=False)
class Mark:
    mention: Mention
    chain: int  # as it is shown
    fault: str = ""
    twin: int | None = None  # shared by a mention of a key and its partner in the response


@dataclass(eq=False)
class Piece:
    """A mention is in several pieces where it has gaps or crosses another."""

    mark: Mark
    is_first: bool
    is_last: bool = False
    content: list["str | Piece"] = field(default_factory=list)


MAX_DEPTH = 100  # beyond it, mentions are shown by their numbers alone


def marks_of(document: Document) -> list[Mark]:
    return [Mark(m, n) for n, chain in enumerate(document.chains, 1) for m in chain.mentions]


def nest(document: Document, marks: Iterable[Mark], span: Span) -> list[str | Piece]:
    """The characters of `span`, in which the marks must lie."""
    opening = defaultdict(list)
    edges = set(span)
    for mark in marks:
        stretches = _stretches(mark.mention, document)
        for start, end in stretches:
            opening[start].append((end, mark, start == stretches[0][0], end == stretches[-1][1]))
            edges |= {start, end}

    top: list[str | Piece] = []
    stack: list[tuple[int, Piece, bool]] = []
    position = span[0]

    def add(item: str | Piece) -> None:
        (stack[-1][1].content if stack else top).append(item)

    for edge in sorted(edges):
        add(document.text[position:edge])
        position, starting = edge, opening[edge]
        while any(end == edge for end, _, _ in stack):
            end, piece, is_last = stack.pop()
            piece.is_last = is_last and end == edge
            if end > edge:  # it crosses the one that ends, and goes on in a new piece
                starting.append((end, piece.mark, False, is_last))
        for end, mark, is_first, is_last in sorted(starting, key=lambda s: (s[0] > edge, -s[0])):
            if end == edge:
                add(Piece(mark, is_first, is_last, [ZERO_SIGN]))
            elif len(stack) == MAX_DEPTH:
                add(Piece(mark, is_first, is_last, ["…"]))
            else:
                add(piece := Piece(mark, is_first))
                stack.append((end, piece, is_last))
    return top


def title_of(mentions: Iterable[Mention]) -> str:
    """The first of a chain's mentions that has words."""
    return next((" ".join(m.text.split()) for m in mentions if m.text), ZERO_SIGN)


def _stretches(mention: Mention, document: Document) -> list[Span]:
    if not (mention.gaps and mention.words):
        return [(mention.start, mention.end)]
    runs = (list(run) for _, run in groupby(enumerate(mention.words), lambda p: p[1] - p[0]))
    return [(document.words[run[0][1]].start, document.words[run[-1][1]].end) for run in runs]
