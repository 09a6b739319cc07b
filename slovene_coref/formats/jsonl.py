"""JSON Lines: the objects that the command, `allennlp predict` and the readers share."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, TextIO

import msgspec

from slovene_coref.document import Chain, Document, Mention
from slovene_coref.errors import InputError
from slovene_coref.formats.files import InputFile
from slovene_coref.text.segmentation import segment

SUFFIXES = (".jsonl",)

JsonObject = dict[str, Any]


class _Mention(msgspec.Struct):
    start: int | None = None
    end: int | None = None
    word_start: int | None = None
    word_end: int | None = None
    confidence: float | None = None


class _Record(msgspec.Struct):
    id: str | int = ""
    text: str | None = None
    sentences: list[list[str]] | None = None
    mentions: list[_Mention] | None = None
    clusters: list[list[_Mention]] | None = None
    entities: list[JsonObject] | None = None


def read(file: InputFile) -> Iterator[Document]:
    for number, line in file.lines():
        if line.strip():
            try:
                document = from_json(parse(line))
            except InputError as error:
                file.on_error(InputError(error.reason, file.name, number), line)
            else:
                yield document


def write(documents: Iterable[Document], stream: TextIO) -> None:
    stream.writelines(dump(to_json(document)) for document in documents)


def parse(line: str) -> JsonObject:
    try:
        return msgspec.json.decode(line, type=JsonObject)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"expected one JSON object on the line: {error}") from None


def dump(record: JsonObject) -> str:
    return msgspec.json.encode(record).decode() + "\n"


def from_json(data: JsonObject) -> Document:
    try:
        record = msgspec.convert(data, _Record)
    except msgspec.ValidationError as error:
        raise InputError(str(error)) from None

    if record.sentences is not None:
        document = Document.from_sentences(record.sentences, record.text, str(record.id))
    elif record.text is not None:
        document = segment(record.text, str(record.id))
    else:
        raise InputError("a document needs 'text' or 'sentences'")

    if record.mentions is not None:
        document = document.with_given_mentions(_mention(m, document) for m in record.mentions)
    if record.clusters is not None:
        document = document.with_chains(_chains(record.clusters, record.entities, document))
    extra = {key: value for key, value in data.items() if key not in _Record.__struct_fields__}
    if isinstance(record.id, int):
        extra["id"] = record.id  # so that it goes out as the number that came in
    return replace(document, extra=extra)


def to_json(document: Document) -> JsonObject:
    record: JsonObject = {"id": document.id} if document.id else {}
    record["text"] = document.text
    record["sentences"] = [
        [word.text for word in document.words[start:end]] for start, end in document.sentences
    ]
    if document.annotated:
        record["clusters"] = [list(map(_mention_json, chain.mentions)) for chain in document.chains]
        entities = [
            _known(name=chain.name, type=chain.type) | dict(chain.attributes)
            for chain in document.chains
        ]
        if any(entities):
            record["entities"] = entities
    elif document.given_mentions is not None:
        record["mentions"] = list(map(_mention_json, document.given_mentions))
    return record | dict(document.extra)


def _chains(
    clusters: list[list[_Mention]], entities: list[JsonObject] | None, document: Document
) -> Iterator[Chain]:
    if entities is not None and len(entities) != len(clusters):
        raise InputError(f"{len(entities)} 'entities' describe {len(clusters)} 'clusters'")
    for index, cluster in enumerate(clusters):
        attributes = dict(entities[index]) if entities else {}
        name, type = attributes.pop("name", None), attributes.pop("type", None)
        yield Chain(tuple(_mention(m, document) for m in cluster), name, type, attributes)


def _mention(given: _Mention, document: Document) -> Mention:
    words = (given.word_start, given.word_end)
    if given.start is not None and given.end is not None:
        mention = document.mention_of_characters(given.start, given.end)
        if None not in words and words != (mention.word_start, mention.word_end):
            raise InputError(f"characters {given.start} to {given.end} are not words {words}")
    elif given.word_start is not None and given.word_end is not None:
        mention = document.mention_of_words(given.word_start, given.word_end)
    else:
        raise InputError("a mention needs 'start' and 'end', or 'word_start' and 'word_end'")
    return mention if given.confidence is None else replace(mention, confidence=given.confidence)


def _mention_json(mention: Mention) -> JsonObject:
    return _known(
        start=mention.start,
        end=mention.end,
        word_start=mention.word_start,
        word_end=mention.word_end,
        text=mention.text,
        confidence=mention.confidence,
    )


def _known(**values: object) -> JsonObject:
    return {key: value for key, value in values.items() if value is not None}
