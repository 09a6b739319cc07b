"""The rows of CoNLL-U, apart from coreference. Lines are kept as they were written."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from slovene_coref.document import ROOT, Document, Node, Span, Tags, Word, Zero
from slovene_coref.errors import InputError
from slovene_coref.text.segmentation import check_length

ID, FORM, LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, DEPS, MISC = range(10)

_ID = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")
_COMMENT = re.compile(r"#\s*([^=]*?)\s*(?:=\s*(.*))?")
_SPACES = {" ": r"\s", "\t": r"\t", "\r": r"\r", "\n": r"\n"}  # as `SpacesAfter` writes them


@dataclass(slots=True)
class Row:
    cells: list[str]
    line: int = 0

    @property
    def place(self) -> tuple[int, int]:
        """Sorts rows: (3, -4) is the token "3-4", (3, 0) the word "3", (3, 1) the zero "3.1"."""
        id = self.cells[ID]
        if not (match := _ID.fullmatch(id)):
            raise InputError(f"{id!r} is no ID such as 3, 3-4 or 3.1", line=self.line)
        return int(match[1]), int(match[3] or 0) * (-1 if match[2] == "-" else 1)

    def misc(self, key: str) -> str | None:
        if key not in self.cells[MISC]:
            return None
        items = (item.partition("=") for item in self.cells[MISC].split("|"))
        return next((value for name, _, value in items if name == key), None)

    def set_misc(self, key: str, value: str | None) -> None:
        """Replace the item, or add it in alphabetical order, or remove it if there is no value."""
        if not value and key not in self.cells[MISC]:
            return
        items = [] if self.cells[MISC] == "_" else self.cells[MISC].split("|")
        names = [item.partition("=")[0] for item in items]
        if key in names:
            del items[index := names.index(key)]
        else:
            index = next((i for i, name in enumerate(names) if name > key), len(items))
        if value:
            items.insert(index, f"{key}={value}")
        self.cells[MISC] = "|".join(items) or "_"


@dataclass(slots=True)
class Sentence:
    line: int = 0
    comments: list[str] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)

    def comment(self, *keys: str) -> str | None:
        """The value of the first comment with one of the keys: "" if it has none."""
        matches = filter(None, map(_COMMENT.fullmatch, self.comments))
        return next((match[2] or "" for match in matches if match[1] in keys), None)

    def lines(self) -> list[str]:
        return [*self.comments, *("\t".join(row.cells) for row in self.rows), ""]


def parse(lines: Iterable[tuple[int, str]]) -> Iterator[Sentence]:
    sentence = Sentence()
    for number, line in lines:
        if line := line.strip():
            sentence.line = sentence.line or number
            if line.startswith("#"):
                sentence.comments.append(line)
            elif len(cells := line.split("\t")) == MISC + 1:
                sentence.rows.append(Row(cells, number))
            else:
                raise InputError(
                    f"expected 10 columns between tabs, found {len(cells)}: is the row cut off?",
                    line=number,
                )
        elif sentence.rows:
            yield sentence
            sentence = Sentence()
    if sentence.rows or sentence.comment("text", "sent_id") is not None:
        text = "".join((sentence.comment("text") or "").split())
        forms = "".join(row.cells[FORM].replace(" ", "") for row, _ in _tokens(sentence))
        if not forms or (text.startswith(forms) and text != forms):
            raise InputError("the rows end before the text: is the file cut off?", line=number)
        yield sentence


def nodes(sentences: Iterable[Sentence]) -> Iterator[tuple[Node, Row]]:
    """The words and zeros of a document, in order."""
    count = 0
    for sentence in sentences:
        for row in sentence.rows:
            number, rank = row.place
            if rank == 0:
                yield count, row
                count += 1
            elif rank > 0:
                yield Zero(count, number == 0, rank, _known(row.cells[DEPS]) or ""), row


def to_document(sentences: list[Sentence], id: str) -> Document:
    pieces: list[str] = []
    words: list[Word] = []
    bounds: list[Span] = []
    position, space = 0, ""
    for sentence in sentences:
        if words and "\n" not in space and sentence.comment("newpar", "newpar id") is not None:
            space = "\n"
        tokens = list(_tokens(sentence))
        start, length = len(words), sum(len(rows) for _, rows in tokens)
        for token, rows in tokens:
            pieces += space, token.cells[FORM]
            position += len(space)
            token_end = position + len(token.cells[FORM])
            # The words of "del" share out its letters, so that no two words overlap.
            for left, row in zip(range(len(rows) - 1, -1, -1), rows, strict=True):
                form = row.cells[FORM]
                end = min(position + len(form), token_end - left) if left else token_end
                end = max(end, position)
                words.append(Word(form, position, end, _tags(row, start, length)))
                position = end
            space = _space_after(token)
        check_length(position, len(words))
        bounds.append((start, len(words)))
    return Document(id, "".join(pieces), tuple(words), tuple(bounds))


def from_document(document: Document, id: str) -> Iterator[Sentence]:
    words, text = document.words, document.text
    spaces = [text[words[i].end : words[i + 1].start] for i in range(len(words) - 1)] + [" "]
    for number, (start, end) in enumerate(document.sentences, start=1):
        sentence = Sentence()
        if start == 0 or "\n" in spaces[start - 1]:
            sentence.comments.append("# newpar")
        surface = ""
        for index in range(start, end):
            form, _, _, tags = words[index]
            values = (form, tags.lemma, tags.upos, tags.xpos, tags.feats)
            cells = [" ".join((value or "").split()) or "_" for value in values]
            row = Row([str(index - start + 1), *cells, "_", "_", "_", "_"])
            if not (space := spaces[index]):
                row.set_misc("SpaceAfter", "No")
            elif space != " ":
                row.set_misc("SpacesAfter", "".join(_SPACES.get(c, "") for c in space))
            sentence.rows.append(row)
            surface += row.cells[FORM] + " " * bool(space)
        sent_id = re.sub(r"[\s/]", "_", f"{id}-{number}")
        sentence.comments += f"# sent_id = {sent_id}", f"# text = {surface.rstrip()}"
        yield sentence


def _tokens(sentence: Sentence) -> Iterator[tuple[Row, list[Row]]]:
    """Each token of the surface with its words, which are several in a multiword token."""
    token, last, expected = None, 0, 1
    members: list[Row] = []
    for row in sentence.rows:
        number, rank = row.place
        if number != expected - (rank > 0) or (rank < 0 and token):
            raise InputError(f"expected word {expected}, found {row.cells[ID]}", line=row.line)
        if rank < 0:
            token, last = row, -rank
        elif rank == 0:
            members.append(row)
            expected += 1
            if number >= last:
                yield token or row, members
                token, members = None, []
    if token or expected == 1:
        raise InputError("the sentence lacks words: is it cut off?", line=sentence.line)


def _tags(row: Row, sentence_start: int, sentence_length: int) -> Tags:
    _, _, lemma, upos, xpos, feats, head, *_ = map(_known, row.cells)
    parent = None
    if head is not None:
        if not (head.isdecimal() and len(head) < 10 and int(head) <= sentence_length):
            reason = f"HEAD {head} is not in a sentence of {sentence_length} words: is it cut off?"
            raise InputError(reason, line=row.line)
        parent = sentence_start + int(head) - 1 if int(head) else ROOT
    return Tags(lemma, upos, xpos and xpos.removeprefix("mte:"), feats, None, parent)


def _space_after(token: Row) -> str:
    if spaces := token.misc("SpacesAfter"):
        for space, escape in _SPACES.items():
            spaces = spaces.replace(escape, space)
        return spaces if spaces.isspace() else " "
    return "" if token.misc("SpaceAfter") == "No" else " "


def _known(cell: str) -> str | None:
    return None if cell == "_" else cell
