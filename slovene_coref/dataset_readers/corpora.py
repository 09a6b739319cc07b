"""One registered reader a format."""

from pathlib import Path

from allennlp.data import DatasetReader

from slovene_coref.dataset_readers.coref_reader import CorefReader
from slovene_coref.formats import jsonl, senticoref, tcf

_SPLITS = Path(__file__).parent / "splits"


@DatasetReader.register("senticoref")
class SentiCorefReader(CorefReader):
    suffixes, read_file = senticoref.SUFFIXES, senticoref.read
    published_split = _SPLITS / "senticoref.txt"


@DatasetReader.register("coref149")
class Coref149Reader(CorefReader):
    suffixes, read_file = tcf.SUFFIXES, tcf.read
    published_split = _SPLITS / "coref149.txt"


@DatasetReader.register("coref_jsonl")
class JsonlReader(CorefReader):
    suffixes, read_file = jsonl.SUFFIXES, jsonl.read
