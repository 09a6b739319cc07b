"""One registered reader a format."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from allennlp.data import DatasetReader

from slovene_coref.dataset_readers.coref_reader import CorefReader
from slovene_coref.document import Document
from slovene_coref.formats import jsonl, senticoref, tcf
from slovene_coref.formats.side_tags import with_tags

_SPLITS = Path(__file__).parent / "splits"


@DatasetReader.register("senticoref")
class SentiCorefReader(CorefReader):
    """`tags` is a folder of side files, which give each word a lemma and a MULTEXT-East tag."""

    suffixes, read_file = senticoref.SUFFIXES, senticoref.read
    published_split = _SPLITS / "senticoref.txt"

    def __init__(self, tags: str | None = None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.tags = tags

    def read_documents(self, location: str | Path) -> Iterator[Document]:
        for document in super().read_documents(location):
            yield with_tags(document, self.tags) if self.tags else document


@DatasetReader.register("coref149")
class Coref149Reader(CorefReader):
    suffixes, read_file = tcf.SUFFIXES, tcf.read
    published_split = _SPLITS / "coref149.txt"


@DatasetReader.register("coref_jsonl")
class JsonlReader(CorefReader):
    suffixes, read_file = jsonl.SUFFIXES, jsonl.read
