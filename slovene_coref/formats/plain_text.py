"""Plain text. A file is one document, whose offsets count every character after the BOM."""

from collections.abc import Iterator

from slovene_coref.document import Document
from slovene_coref.errors import located
from slovene_coref.formats.files import InputFile
from slovene_coref.text.segmentation import MAX_CHARACTERS, segment

SUFFIXES = (".txt",)


def read(file: InputFile) -> Iterator[Document]:
    with located(file.name), file.open_text() as stream:
        document = segment(stream.read(MAX_CHARACTERS + 1), file.stem)
    yield document
