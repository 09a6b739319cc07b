"""CoNLL-2012: a word on each row, and the mentions as brackets in the last column."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TextIO

from slovene_coref.document import Chain, Document, Source, Tags
from slovene_coref.errors import InputError, located
from slovene_coref.formats.brackets import Bracketed, BracketReader, bracket_cells
from slovene_coref.formats.files import InputFile
from slovene_coref.formats.losses import Losses, named
from slovene_coref.formats.mention_budget import MentionBudget
from slovene_coref.text.segmentation import MAX_WORDS

SUFFIXES = (".conll", ".gold_conll", ".auto_conll", ".v4_gold_conll", ".v4_auto_conll")

BEGIN = re.compile(r"#\s*begin document\s*(?:\((.*)\)|([^;]*))(?:;\s*(?:part\s*(\d{1,9}))?)?")
_END = re.compile(r"#\s*end document")
_WORD, _TAG, _LEMMA = 3, 4, 6
_EMPTY = ("-", "_", "*", "")


def read(file: InputFile) -> Iterator[Document]:
    lines: list[tuple[int, str]] = []
    rows = 0
    for number, line in file.lines():
        line = line.strip()
        if lines and _END.match(line):
            with located(file.name, lines[0][0]):
                document = _document(lines, file)
            yield document
            lines, rows = [], 0
        elif lines and BEGIN.match(line):
            raise InputError("the document before this has no '#end document'", file.name, number)
        elif lines or BEGIN.match(line):
            lines.append((number, line))
            if (rows := rows + _is_row(line)) > MAX_WORDS:
                raise InputError(f"a document may have {MAX_WORDS:,} words", file.name, lines[0][0])
        elif line and not line.startswith("#"):
            raise InputError("expected '#begin document (name); part 000'", file.name, number)
    if lines:
        raise InputError("no '#end document': is the file cut off?", file.name, lines[-1][0])


def write(documents: Iterable[Document], stream: TextIO) -> Losses:
    losses: Losses = Counter()
    for name, document in named(documents, losses):
        cells = bracket_cells(
            Bracketed(mention.word_start, mention.word_end - 1, str(id), str(id))
            for id, chain in enumerate(document.chains)
            for mention in chain.mentions
        )
        source = document.source
        own = source is not None and source.format == "conll2012"
        index = 0
        for line in source.lines if source and own else _lines(document, name):
            if _is_row(line):
                line = "\t".join([*_columns(line)[:-1], "|".join(cells.get(index, ["-"]))])
                index += 1
            stream.write(line + "\n")
        stream.write("#end document\n")
    return losses


def _document(lines: list[tuple[int, str]], file: InputFile) -> Document:
    brackets = BracketReader(file.name)
    sentences: list[list[str]] = [[]]
    rows: list[list[str]] = []
    for number, line in lines:
        if not line:
            sentences.append([])
        elif _is_row(line):
            columns = _columns(line)
            if columns[-1] not in _EMPTY:
                brackets.add(columns[-1], len(rows), number)
            # The reference scorer's own files have no words.
            sentences[-1].append(columns[_WORD] if len(columns) > _WORD else "_")
            rows.append(columns)

    begin = BEGIN.match(lines[0][1])
    assert begin
    name, part = begin[1] or begin[2] or "", int(begin[3] or 0)
    document = Document.from_sentences(sentences, id=f"{name}:{part}" if part else name)
    words = tuple(
        word._replace(tags=_tags(row)) for word, row in zip(document.words, rows, strict=True)
    )
    has_more = any(cell not in _EMPTY for row in rows for cell in row[_LEMMA + 1 : -1])
    source = Source(
        "conll2012",
        file.name,
        lines[0][0],
        tuple(line for _, line in lines),
        ("further CoNLL-2012 columns",) if has_more else (),
    )
    chains, budget = defaultdict(list), MentionBudget(document)
    for _, span in brackets.finish():
        chains[span.id].append(budget(document.mention_of_words(span.first, span.last + 1)))
    document = replace(document, words=words, source=source)
    return document.with_chains(Chain(tuple(mentions)) for mentions in chains.values())


def _is_row(line: str) -> bool:
    return bool(line) and not line.startswith("#")


def _columns(line: str) -> list[str]:
    columns = [cell.strip() for cell in line.split("\t")] if "\t" in line else line.split()
    # Some corpora leave the last column empty, and then the row may end in its word.
    return [*columns, "-"] if len(columns) == _WORD + 1 else columns


def _tags(row: list[str]) -> Tags:
    xpos, lemma = (
        row[column] if column < len(row) - 1 and row[column] not in _EMPTY else None
        for column in (_TAG, _LEMMA)
    )
    return Tags(lemma=lemma, xpos=xpos)


def _lines(document: Document, name: str) -> Iterator[str]:
    yield f"#begin document ({name}); part 000"
    name = re.sub(r"^#| ", "_", name)
    for start, end in document.sentences:
        for index, (form, _, _, tags) in enumerate(document.words[start:end]):
            # Readers of OntoNotes, such as allennlp-models', need one tree over each sentence.
            parse = "(TOP" * (index == 0) + "*" + ")" * (start + index == end - 1)
            cells = [form, tags.xpos or tags.upos, parse, tags.lemma, None, None, None, "*", None]
            filled = (" ".join((cell or "").split()) or "-" for cell in cells)
            yield "\t".join([name, "0", str(index), *filled])
        yield ""
