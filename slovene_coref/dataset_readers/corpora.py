"""One registered reader a format."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from allennlp.data import DatasetReader

from slovene_coref.dataset_readers.coref_reader import CorefReader
from slovene_coref.document import Document
from slovene_coref.formats.side_tags import with_tags
from slovene_coref.formats.splits import PUBLISHED


@DatasetReader.register("senticoref")
class SentiCorefReader(CorefReader):
    """`tags` is a folder of side files, which give each word a lemma and a MULTEXT-East tag."""

    format = "webanno"
    published_split = PUBLISHED["senticoref"]

    def __init__(self, tags: str | None = None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.tags = tags

    def read_documents(self, location: str | Path) -> Iterator[Document]:
        for document in super().read_documents(location):
            yield with_tags(document, self.tags) if self.tags else document


@DatasetReader.register("coref149")
class Coref149Reader(CorefReader):
    format = "coref149"
    published_split = PUBLISHED["coref149"]


@DatasetReader.register("coref_jsonl")
class JsonlReader(CorefReader):
    format = "jsonl"


@DatasetReader.register("webanno")
class WebAnnoReader(CorefReader):
    format = "webanno"


@DatasetReader.register("corefud")
class CorefUDReader(CorefReader):
    format = "corefud"


@DatasetReader.register("conll2012")
class Conll2012Reader(CorefReader):
    format = "conll2012"


@DatasetReader.register("rucor")
class RuCorReader(CorefReader):
    format = "rucor"


@DatasetReader.register("rucoco")
class RuCoCoReader(CorefReader):
    format = "rucoco"
