"""RuCor: the tables Documents.txt, Tokens.txt and Groups.txt, beside a folder of texts."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import PurePath

from slovene_coref.document import Chain, Document, Mention, Source, Tags, Word
from slovene_coref.errors import InputError, located
from slovene_coref.formats.files import InputFile
from slovene_coref.formats.mention_budget import MentionBudget
from slovene_coref.notes import note
from slovene_coref.text.segmentation import check_length

_COLUMNS = {
    "documents.txt": ("doc_id", "path"),
    "tokens.txt": ("doc_id", "shift", "token", "lemma", "gram"),
    "groups.txt": ("doc_id", "variant", "chain_id", "tk_shifts", "attributes", "hd_shifts"),
}
_SPACE = re.compile(r"\s*")

_Rows = list[tuple[int, dict[str, str]]]


def is_corpus(files: Sequence[InputFile]) -> bool:
    return _COLUMNS.keys() <= {PurePath(file.name).name.lower() for file in files}


def read(files: Sequence[InputFile]) -> Iterator[Document]:
    """The documents of the whole corpus, given all the files of its folder or zip."""
    by_name = {PurePath(file.name).name.lower(): file for file in files}
    by_path = {PurePath(file.name): file for file in files}
    index, tokens, groups = (by_name[name] for name in _COLUMNS)
    token_rows, group_rows = _table(tokens), _table(groups)
    repeats = 0
    for id, ((number, row), *_) in _table(index).items():
        path = PurePath(index.name).parent / "rucoref_texts" / row["path"]
        if path not in by_path:
            raise InputError(f"the text rucoref_texts/{row['path']} is missing", index.name, number)
        if id not in token_rows:
            raise InputError(f"document {id} has no rows: is the file cut off?", tokens.name)
        with located(tokens.name):
            document = _document(id, by_path[path].read_text(), token_rows[id])
            check_length(len(document.text), len(document.words))
        places = {row["shift"]: place for place, (_, row) in enumerate(token_rows[id])}
        chains = _chains(document, group_rows[id], places, groups.name)
        repeats += len(group_rows[id]) - sum(len(chain.mentions) for chain in chains)
        yield replace(document, source=Source("rucor", index.name, number)).with_chains(chains)
    if repeats:
        note(f"{groups.name}: {repeats:,} rows repeat a span, which stays in its first chain")


def _table(file: InputFile) -> dict[str, _Rows]:
    """The rows of each document."""
    lines = ((number, line.rstrip().split("\t")) for number, line in file.lines() if line.strip())
    _, header = next(lines, (1, []))
    needed = _COLUMNS[PurePath(file.name).name.lower()]
    if missing := [name for name in needed if name not in header]:
        raise InputError(f"the column {missing[0]!r} is missing", file.name, 1)
    rows: dict[str, _Rows] = defaultdict(list)
    for number, cells in lines:
        cells += [""] * (len(header) - len(cells))
        rows[cells[header.index("doc_id")]].append((number, dict(zip(header, cells, strict=False))))
    return rows


def _document(id: str, text: str, rows: _Rows) -> Document:
    """The offsets miss the text in some documents, so each word is taken where the last ended."""
    words, starts, position = [], {0, len(rows)}, 0
    for number, row in rows:
        form = row["token"]
        start = _SPACE.match(text, position).end()  # type: ignore[union-attr]
        if not form or text[start : start + len(form)].lower() != form.lower():
            start = text.find(form, position) if form else -1
        if start < 0:
            raise InputError(f"{form!r} is not in the text after offset {position}", line=number)
        position = start + len(form)
        tags = Tags(lemma=row["lemma"] or None, xpos=row["gram"] or None)
        if not row["gram"][:1].isalpha() or row["gram"] == "SENT":
            tags = tags._replace(upos="PUNCT")
        words.append(Word(text[start:position], start, position, tags))
        if row["gram"] == "SENT":
            starts.add(len(words))
    return Document(id, text, tuple(words), tuple(pairwise(sorted(starts))))


def _chains(document: Document, rows: _Rows, places: dict[str, int], file: str) -> list[Chain]:
    """Variants are passes of annotation that mostly add to each other. The first one prevails."""
    chains: dict[str, list[Mention]] = defaultdict(list)
    seen, budget = set(), MentionBudget(document)
    for number, row in sorted(rows, key=lambda numbered: numbered[1]["variant"].zfill(9)):
        shifts = row["tk_shifts"].split(",")
        if unknown := [shift for shift in shifts if shift not in places]:
            raise InputError(f"no word of the text starts at offset {unknown[0]!r}", file, number)
        words = [places[shift] for shift in shifts]
        with located(file, number):
            mention = budget(document.mention_of_words(min(words), max(words) + 1))
        if mention not in seen:
            seen.add(mention)
            head = places.get(row["hd_shifts"].partition(",")[0])
            pairs = (item.partition(":") for item in row["attributes"].split("|") if item)
            attributes = {name: value for name, _, value in pairs} or None
            mention = replace(mention, head=head if head in words else None, attributes=attributes)
            chains[row["chain_id"]].append(mention)
    return [Chain(tuple(mentions)) for mentions in chains.values()]
