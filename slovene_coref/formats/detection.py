"""Which format a file is in, by its first lines and its suffix."""

import re

from slovene_coref.errors import InputError
from slovene_coref.formats import conll2012, jsonl
from slovene_coref.formats.webanno.table import SIGNATURE

_CONLLU_ROW = re.compile(r"\d+([-.]\d+)?(\t[^\t]+){9}\s*")
_TCF_ROOT = re.compile(r"<(\w+:)?D-Spin\b")
_JSON_OBJECT = re.compile(r"""\{\s*["'}]""")

# These name one format, so a file that does not look like it is a faulty one.
_SUFFIXES = {".conllu": "corefud", ".tcf": "coref149", ".jsonl": "jsonl", ".ndjson": "jsonl"}


def recognise(start: str, suffix: str) -> str | None:
    """The name of the format of a file that begins with `start`."""
    if suffix == ".txt":
        return "text"
    start = start.lstrip()
    if start.startswith(SIGNATURE):
        return "webanno"
    if start.startswith("<") and _TCF_ROOT.search(start):
        return "coref149"
    if _JSON_OBJECT.match(start):
        return _kind_of_json(start, suffix)
    for line in re.split(r"[\r\n]+", start, maxsplit=1000):
        if conll2012.BEGIN.match(line):
            return "conll2012"
        if _CONLLU_ROW.fullmatch(line):
            return "corefud"
        if line.strip() and not line.startswith("#"):
            break
    return _SUFFIXES.get(suffix)


def _kind_of_json(start: str, suffix: str) -> str | None:
    try:
        record = jsonl.parse(start.partition("\n")[0])
    except InputError:  # an object on many lines, or a faulty line
        if suffix != ".json":
            return "jsonl"
        return "rucoco" if '"entities"' in start or '"text"' in start else None
    keys, entities = record.keys(), record.get("entities")
    if not keys & {"text", "sentences"}:
        return "predictions" if "clusters" in keys else None if suffix == ".json" else "jsonl"
    has_spans = isinstance(entities, list) and all(isinstance(spans, list) for spans in entities)
    is_rucoco = has_spans and keys <= {"text", "entities", "includes"}
    return "rucoco" if is_rucoco and suffix != ".jsonl" else "jsonl"
