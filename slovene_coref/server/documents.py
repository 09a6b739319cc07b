"""`POST /resolve`: the objects of the `jsonl` format, one or a list."""

from collections.abc import Collection
from typing import Literal

import msgspec

from slovene_coref.document import Document
from slovene_coref.errors import TooLarge, located
from slovene_coref.formats import jsonl
from slovene_coref.formats.jsonl import JsonObject
from slovene_coref.runtime.resolver import Resolver
from slovene_coref.server.bodies import decode
from slovene_coref.server.limits import Limits
from slovene_coref.view import page

Addition = Literal["resolved_text", "html"]

_ADDITIONS = {"resolved_text": Document.resolved_text, "html": page.fragment}


def answer(
    resolver: Resolver, limits: Limits, additions: Collection[Addition], body: bytes
) -> bytes:
    def output(document: Document) -> JsonObject:
        return jsonl.to_json(document) | {key: _ADDITIONS[key](document) for key in set(additions)}

    records = decode(body, JsonObject | list[JsonObject])
    if isinstance(records, dict):
        return msgspec.json.encode(output(resolver.resolve(_read(records))))
    if len(records) > limits.documents:
        raise TooLarge(f"a request may have {limits.documents:,} documents")
    documents = []  # all are read first, so that a bad one is refused at once
    for index, record in enumerate(records):
        with located(f"document {index}"):
            documents.append(_read(record))
    return msgspec.json.encode(list(map(output, resolver.resolve_many(documents))))


def _read(record: JsonObject) -> Document:
    if "clusters" in record:  # they are about to be replaced
        record = {key: record[key] for key in record if key not in ("clusters", "entities")}
    return jsonl.from_json(record)
