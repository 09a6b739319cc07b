"""A file's text, words and annotations, before any layer is given a meaning."""

import re
from dataclasses import dataclass, field
from unicodedata import is_normalized

from slovene_coref.document import Span, Word
from slovene_coref.errors import InputError
from slovene_coref.formats.files import InputFile
from slovene_coref.formats.webanno.escapes import unescape, width
from slovene_coref.text.segmentation import check_length

SIGNATURE = "#FORMAT=WebAnno TSV 3"

_LAYER = re.compile(r"#T_(SP|CH|RL)=([^|]+)\|?(.*)")
_TRAILING_BLANKS = re.compile(r"(?<![ \t])[ \t]+(?=\n)")
_STACKED = re.compile(r"(?:\\.|[^|])+")
_LINK = re.compile(r".*->(\d+)-(\d+)")  # chain, then mention
_LABEL = re.compile(r"((?:\\.|[^\\])*?)(?:\[(\d+)\])?")  # a label of several words has an id


@dataclass
class Column:
    """One feature of a layer. `spans` maps a label and id, or a chain and link, to characters."""

    kind: str
    layer: str
    feature: str
    spans: dict[tuple[str, str], Span] = field(default_factory=dict)

    @property
    def links_chains(self) -> bool:
        return self.kind == "CH" and self.feature == "referenceRelation"

    @property
    def is_used(self) -> bool:
        """A layer without features marks spans and gives them no label."""
        return any(label or not self.feature for label, _ in self.spans)

    def add(self, cell: str, start: int, end: int) -> None:
        for value in _STACKED.findall(cell):
            if match := (_LINK if self.links_chains else _LABEL).fullmatch(value):
                label = "" if match[1] == "*" else unescape(match[1])
                key = (label, match[2] or f"at {start}")
                first, last = self.spans.get(key, (start, end))
                self.spans[key] = (min(first, start), max(last, end))
            else:
                raise InputError(f"{value!r} is not a label, or a chain link such as '*->6-1'")


class Table:
    def __init__(self, file: InputFile) -> None:
        self.columns: list[Column] = []
        self.words: list[Word] = []
        self.sentence_starts: list[int] = []
        self._pieces: list[str] = []
        self._pending: list[str] = []  # the `#Text=` lines of a sentence whose rows are to come
        self._sentence = ""
        self._start = self._unit_start = 0  # of the sentence, in code points and in UTF-16 units
        self._points: list[int] | range = range(0)  # from units to code points, in the sentence

        number, signed = None, False
        try:
            for number, line in file.lines():  # noqa: B007
                if not signed and line.strip():
                    if not (signed := line.strip().startswith(SIGNATURE)):
                        raise InputError(f"this is not WebAnno TSV: expected '{SIGNATURE}.3'")
                else:
                    self._add_line(line)
            self.text = "".join(self._pieces)
            rest = self.text[self.words[-1].end :] if self.words else ""
            if self._pending or rest.strip() or not signed:
                raise InputError("the rows end before the text does: is the file cut off?")
        except InputError as error:
            raise InputError(error.reason, file.name, number) from None

    def _add_line(self, line: str) -> None:
        if line.startswith("#Text="):
            self._pending.append(line.removeprefix("#Text="))
        elif not line.startswith("#"):
            if line := line.rstrip():
                self._add_row(line.split("\t"))
        elif match := _LAYER.fullmatch(line.rstrip()):
            self.columns += (Column(match[1], match[2], name) for name in match[3].split("|"))

    def _add_row(self, cells: list[str]) -> None:
        if len(cells) != len(self.columns) + 3:
            reason = f"expected {len(self.columns) + 3} columns, found {len(cells)}"
            raise InputError(f"{reason}: is the row cut off?")
        id, offsets, form, *values = cells
        try:
            first, last = map(int, offsets.split("-"))
        except ValueError:
            raise InputError(f"{offsets!r} is not a pair of offsets such as 0-8") from None
        if self._pending:
            self._open_sentence(first)
        try:
            found, start, end = self._locate(form, first, last)
        except InputError:
            # Only the offsets can tell if blanks at the ends of a sentence's lines belong to it.
            self._set_sentence(_TRAILING_BLANKS.sub("", self._sentence))
            found, start, end = self._locate(form, first, last)
        if "." not in id:  # "1-3.1" is a part of the word "1-3"
            if self.words and start < self.words[-1].end:
                raise InputError(f"the word at {offsets} does not follow the one before it")
            self.words.append(Word(found, start, end))
        for column, value in zip(self.columns, values, strict=True):
            if value != "_":
                column.add(value, start, end)

    def _locate(self, form: str, first: int, last: int) -> tuple[str, int, int]:
        if not 0 <= first - self._unit_start <= last - self._unit_start < len(self._points):
            raise InputError(f"the offsets {first}-{last} lie outside the sentence's '#Text='")
        start, end = self._points[first - self._unit_start], self._points[last - self._unit_start]
        found = self._sentence[start:end]
        if found != form and found != unescape(form):
            cause = "" if is_normalized("NFC", self._sentence) else ": were its letters decomposed?"
            raise InputError(f"the text has {found!r} at {first}-{last}, not {form!r}{cause}")
        return found, self._start + start, self._start + end

    def _open_sentence(self, unit_start: int) -> None:
        gap = unit_start - self._unit_start - max(len(self._points) - 1, 0)
        if gap < 0:
            raise InputError(f"the sentence at {unit_start} overlaps the one before it")
        self._start += len(self._sentence) + gap
        check_length(self._start, len(self.words))
        # The file gives only the width of what lies between sentences.
        self._pieces += "\n\n".ljust(gap) if gap > 1 else " " * gap, ""
        self._set_sentence(unescape("\n".join(self._pending).rstrip(" \t")))
        self._pending, self._unit_start = [], unit_start
        self.sentence_starts.append(len(self.words))

    def _set_sentence(self, sentence: str) -> None:
        self._sentence = sentence
        self._pieces[-1:] = [sentence]
        self._points = range(len(sentence) + 1)
        if width(sentence) != len(sentence):
            self._points = [i for i, c in enumerate(sentence + " ") for _ in range(width(c))]
