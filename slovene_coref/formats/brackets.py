"""Numbered brackets on rows, as CoNLL-2012 and CorefUD write mentions: `(7`, `7)` and `(7)`."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from slovene_coref.errors import InputError

_BRACKET = re.compile(r"\(([^()|]+)(\))?|([^()|]+)\)|\|")


class Bracketed(NamedTuple):
    first: int  # row
    last: int
    id: str
    label: str  # all that the opening bracket says


class BracketReader:
    """Pairs the brackets of one document. A closing bracket ends the latest one with its id."""

    def __init__(self, file: str, id_field: int = 0) -> None:
        self._file, self._id_field = file, id_field
        self._spans: list[tuple[int, Bracketed]] = []
        self._open: dict[str, list[int]] = defaultdict(list)  # places in `_spans`

    def add(self, cell: str, row: int, line: int) -> None:
        if _BRACKET.sub("", cell):
            raise InputError(f"{cell!r} is not made of brackets such as '(7)'", self._file, line)
        for label, at_once, closing in _BRACKET.findall(cell):
            if label:
                id = "".join(label.split("-")[self._id_field : self._id_field + 1])
                if not at_once:
                    self._open[id].append(len(self._spans))
                self._spans.append((line, Bracketed(row, row, id, label)))
            elif closing:
                if not self._open[closing]:
                    raise InputError(f"'{closing})' closes no open mention", self._file, line)
                opened, span = self._spans[place := self._open[closing].pop()]
                self._spans[place] = opened, span._replace(last=row)

    def finish(self) -> list[tuple[int, Bracketed]]:
        """Each pair with the line that opens it, from the first to open."""
        for id, places in self._open.items():
            if places:
                line, _ = self._spans[places[0]]
                raise InputError(f"the mention '({id}' is never closed", self._file, line)
        return self._spans


def bracket_cells(spans: Iterable[Bracketed]) -> dict[int, list[str]]:
    """The brackets of each row that has any, in the order that CorefUD prescribes."""
    opening, closing, single = defaultdict(list), defaultdict(list), defaultdict(list)
    for first, last, id, label in sorted(spans, key=lambda span: (span.first, -span.last)):
        if first == last:
            single[first].append(f"({label})")
        else:
            opening[first].append(f"({label}")
            closing[last].append(f"{id})")
    return {
        row: closing[row][::-1] + opening[row] + single[row]
        if opening[row]
        else single[row] + closing[row][::-1]
        for row in {*opening, *closing, *single}
    }
