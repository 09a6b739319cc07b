"""`POST /resolve`: the objects of the `jsonl` format, one or a list."""

from collections.abc import Collection
from typing import Literal

import msgspec

from slovene_coref.document import Document
from slovene_coref.errors import InputError, located
from slovene_coref.formats import jsonl
from slovene_coref.formats.jsonl import JsonObject
from slovene_coref.runtime.resolver import Resolver
from slovene_coref.server.bodies import GivenMention, Input, decode
from slovene_coref.server.limits import Limits, Refusal
from slovene_coref.view import page

Addition = Literal["resolved_text", "html"]

_ADDITIONS = {"resolved_text": Document.resolved_text, "html": page.fragment}
_MAX_MENTION_COVER = 100  # each mention copies its text, so a small body could fill the memory


def answer(
    resolver: Resolver, limits: Limits, additions: Collection[Addition], body: bytes
) -> bytes:
    def output(document: Document) -> JsonObject:
        return jsonl.to_json(document) | {key: _ADDITIONS[key](document) for key in set(additions)}

    records = decode(body, JsonObject | list[JsonObject])
    if isinstance(records, dict):
        return msgspec.json.encode(output(resolver.resolve(_read(records))))
    if len(records) > limits.documents:
        raise Refusal(413, f"a request may have {limits.documents:,} documents")
    documents = []  # all are read first, so that a bad one is refused at once
    for index, record in enumerate(records):
        with located(f"document {index}"):
            documents.append(_read(record))
    return msgspec.json.encode(list(map(output, resolver.resolve_many(documents))))


def _read(record: JsonObject) -> Document:
    if "clusters" in record:  # they are about to be replaced
        record = {key: record[key] for key in record if key not in ("clusters", "entities")}
    try:
        mentions = msgspec.convert(record, Input).mentions
    except msgspec.ValidationError as error:
        raise InputError(str(error)) from None
    if mentions:
        _check_cover(mentions, jsonl.from_json(record | {"mentions": None}))
    return jsonl.from_json(record)


def _check_cover(mentions: list[GivenMention], document: Document) -> None:
    def length(mention: GivenMention) -> int:
        """One that is out of range counts nothing here, and gets its own error next."""
        words = range(len(document.words))[mention.word_start or 0 : mention.word_end or 0]
        if words:
            return document.words[words[-1]].end - document.words[words[0]].start
        return len(range(len(document.text))[mention.start or 0 : mention.end or 0])

    cover = sum(length(mention) * (1 + len(mention.gaps)) for mention in mentions)
    if cover > _MAX_MENTION_COVER * len(document.text):
        raise Refusal(413, f"given mentions may cover the text {_MAX_MENTION_COVER} times over")
