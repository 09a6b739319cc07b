"""JSON Lines: the objects that the command, `allennlp predict` and the readers share."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any, TextIO

import msgspec

from slovene_coref.document import Chain, Document, Mention, Source, Span, Word, Zero
from slovene_coref.errors import InputError
from slovene_coref.formats.files import InputFile
from slovene_coref.formats.mention_budget import MentionBudget
from slovene_coref.text.segmentation import check_length, segment

SUFFIXES = (".jsonl",)

JsonObject = dict[str, Any]


class _Mention(msgspec.Struct):
    start: int | None = None
    end: int | None = None
    word_start: int | None = None
    word_end: int | None = None
    confidence: float | None = None
    head: int | Zero | None = None
    gaps: tuple[Span, ...] = ()
    zeros: tuple[Zero, ...] = ()
    attributes: dict[str, str] | None = None


class _Record(msgspec.Struct):
    id: str | int = ""
    text: str | None = None
    sentences: list[list[str]] | None = None
    word_offsets: list[Span] | None = None  # only where a search of the text would miss them
    mentions: list[_Mention] | None = None
    clusters: list[list[_Mention]] | None = None
    entities: list[JsonObject] | None = None


def read(file: InputFile) -> Iterator[Document]:
    for number, line in file.lines(file.on_error):
        if line.strip():
            try:
                document = from_json(parse(line))
            except InputError as error:
                file.on_error(InputError(error.reason, file.name, number), line)
            else:
                yield replace(document, source=Source("jsonl", file.name, number))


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

    if record.sentences is not None and record.word_offsets is not None:
        document = _at_offsets(record, record.sentences, record.word_offsets)
    elif record.sentences is not None:
        document = Document.from_sentences(record.sentences, record.text, str(record.id))
    elif record.text is not None:
        document = segment(record.text, str(record.id))
    else:
        raise InputError("a document needs 'text' or 'sentences'")
    check_length(len(document.text), len(document.words))

    if record.mentions is not None:
        budget = MentionBudget(document)
        given = [_mention(m, document, budget) for m in record.mentions]
        document = document.with_given_mentions(given)
    if record.clusters is not None:
        document = document.with_chains(_chains(record.clusters, record.entities, document))
    elif record.entities:
        raise InputError("'entities' describes 'clusters', and would be replaced: rename it")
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
    if not _search_finds_words(document):
        record["word_offsets"] = [[word.start, word.end] for word in document.words]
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


def _at_offsets(record: _Record, sentences: list[list[str]], offsets: list[Span]) -> Document:
    document, text = Document.from_sentences(sentences, id=str(record.id)), record.text or ""
    if len(offsets) != len(document.words):
        raise InputError(f"{len(offsets)} 'word_offsets' for {len(document.words)} words")
    edges = [0, *(edge for span in offsets for edge in span), len(text)]
    if any(left > right for left, right in pairwise(edges)):
        raise InputError(f"'word_offsets' must rise from 0 to at most {len(text)}")
    words = (Word(word.text, *span) for word, span in zip(document.words, offsets, strict=True))
    return replace(document, text=text, words=tuple(words))


def _search_finds_words(document: Document) -> bool:
    position = 0
    for form, start, end, _ in document.words:
        if document.text.find(form, position, end) != start or start + len(form) != end:
            return False
        position = end
    return True


def _chains(
    clusters: list[list[_Mention]], entities: list[JsonObject] | None, document: Document
) -> Iterator[Chain]:
    if entities is not None and len(entities) != len(clusters):
        raise InputError(f"{len(entities)} 'entities' describe {len(clusters)} 'clusters'")
    budget = MentionBudget(document)
    for index, cluster in enumerate(clusters):
        attributes = dict(entities[index]) if entities else {}
        name, type = attributes.pop("name", None), attributes.pop("type", None)
        yield Chain(tuple(_mention(m, document, budget) for m in cluster), name, type, attributes)


def _mention(given: _Mention, document: Document, budget: MentionBudget) -> Mention:
    mention = budget(_extent(given, document))
    words = mention.words
    if mention.text and not (mention.word_start in words and mention.word_end - 1 in words):
        raise InputError(f"the gaps of {mention.text!r} take its first or last word")
    if given.confidence is None and given.head is None and not given.attributes:
        return mention
    if given.head is not None and given.head not in mention.nodes:
        raise InputError(f"the head, {given.head}, is not in the mention {mention.text!r}")
    return replace(
        mention, confidence=given.confidence, head=given.head, attributes=given.attributes
    )


def _extent(given: _Mention, document: Document) -> Mention:
    for zero in given.zeros:
        document.mention_of_zeros([zero])  # refuses one outside the document
    if given.zeros and (given.start, given.word_start) == (given.end, given.word_end):
        mention = document.mention_of_zeros(given.zeros)
    else:
        mention = _stretch(given, document)
    if given.gaps or given.zeros:
        mention = replace(mention, gaps=given.gaps, zeros=tuple(sorted(given.zeros)))
    return mention


def _stretch(given: _Mention, document: Document) -> Mention:
    by_words = None
    if given.word_start is not None and given.word_end is not None:
        by_words = document.mention_of_words(given.word_start, given.word_end)
    if given.start is None or given.end is None:
        if by_words is None:
            raise InputError("a mention needs 'start' and 'end', or 'word_start' and 'word_end'")
        return by_words
    if by_words and (by_words.start, by_words.end) == (given.start, given.end):
        return by_words
    mention = document.mention_of_characters(given.start, given.end)
    words = (given.word_start, given.word_end)
    if by_words and words != (mention.word_start, mention.word_end):
        raise InputError(f"characters {given.start} to {given.end} are not words {words}")
    return mention


def _mention_json(mention: Mention) -> JsonObject:
    record = _known(
        start=mention.start,
        end=mention.end,
        word_start=mention.word_start,
        word_end=mention.word_end,
        text=mention.text,
        confidence=mention.confidence,
    )
    rare = _known(
        head=mention.head,
        gaps=[list(gap) for gap in mention.gaps] or None,
        zeros=list(mention.zeros) or None,
        attributes=dict(mention.attributes) if mention.attributes else None,
    )
    return record | msgspec.to_builtins(rare) if rare else record


def _known(**values: object) -> JsonObject:
    return {key: value for key, value in values.items() if value is not None}
