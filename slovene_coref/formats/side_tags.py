"""Side files of tags: `<document id>.tsv`, with a word, its tag and its lemma on each row."""

from dataclasses import replace
from pathlib import Path
from unicodedata import normalize

from slovene_coref.document import Document, Word
from slovene_coref.errors import InputError
from slovene_coref.formats.files import InputFile

_HEADER = ["token", "tag", "lemma"]
_REMEDY = "give one row for each of the corpus's own words, or go without these tags"


def with_tags(document: Document, folder: str | Path) -> Document:
    """A copy whose words have the lemmas and MULTEXT-East tags of the side file in `folder`."""
    path = Path(folder, f"{document.id}.tsv")
    if not path.is_file():
        raise InputError(f"the tags of document {document.id!r} are missing", str(path))
    file = InputFile.at(path)
    rows = [(number, line.rstrip().split("\t")) for number, line in file.lines() if line.strip()]
    if rows and [cell.lower() for cell in rows[0][1]] == _HEADER:
        del rows[0]

    words = []
    for (text, start, end, tags), (number, row) in zip(document.words, rows, strict=False):
        if len(row) != len(_HEADER):
            raise InputError(f"expected {', '.join(_HEADER)} between tabs", file.name, number)
        form, tag, lemma = row
        if form != text and normalize("NFC", form) != normalize("NFC", text):
            reason = f"the document has {text!r} here, not {form!r}: {_REMEDY}"
            raise InputError(reason, file.name, number)
        tags = tags._replace(lemma=lemma, xpos=tag.removeprefix("mte:"))
        words.append(Word(text, start, end, tags))
    if len(rows) != len(document.words):
        reason = f"{len(rows)} rows of tags for {len(document.words)} words: {_REMEDY}"
        raise InputError(reason, file.name)
    return replace(document, words=tuple(words))
