"""The bodies of requests and answers. Their docstrings and descriptions are the API's reference."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from slovene_coref.errors import InputError

Probability = Annotated[float, Meta(ge=0, le=1)]


class GivenMention(Struct):
    """A half-open range: either of the code points of `text`, or of the document's words."""

    start: int | None = None
    end: int | None = None
    word_start: int | None = None
    word_end: int | None = None
    gaps: Annotated[list[list[int]], Meta(description="Ranges of words left out of it.")] = []


class Input(Struct):
    """A document, as `text` or as `sentences`. Other keys pass through."""

    id: str | int = ""
    text: Annotated[str | None, Meta(description="Raw text.")] = None
    sentences: Annotated[
        list[list[str]] | None, Meta(description="Your own words, which stay as they are.")
    ] = None
    mentions: Annotated[
        list[GivenMention] | None, Meta(description="Link these, and detect no others.")
    ] = None


class Mention(Struct):
    """Ranges are half-open: `text[start:end]` of the document, in code points, is the mention."""

    start: int
    end: int
    word_start: int
    word_end: int
    text: str
    confidence: Probability | None = None


class Entity(Struct):
    """What is known about the cluster in the same place."""

    name: str | None = None
    type: Annotated[str | None, Meta(description="PER, ORG or LOC.")] = None


class Output(Struct):
    """A resolved document."""

    text: str
    sentences: list[list[str]]
    clusters: Annotated[list[list[Mention]], Meta(description="Chains, singletons included.")]
    id: str | int = ""
    entities: list[Entity] = []
    resolved_text: Annotated[
        str | None, Meta(description="With `add=resolved_text`: names follow their mentions.")
    ] = None
    html: Annotated[
        str | None, Meta(description="With `add=html`: the view, with its style and script.")
    ] = None


class SloCorefInput(Struct):
    """A text, and what to leave out of the answer."""

    text: str
    threshold: Annotated[float | None, Meta(description="Drop links with a lower score.")] = None
    return_singletons: Annotated[
        bool | None, Meta(description="If false, drop the mentions that are left without a link.")
    ] = True


class SloCorefMention(Struct):
    """Ids count from 1 in text order, before any mention is dropped."""

    id: int
    start_idx: int
    length: int
    ner_type: Annotated[str, Meta(description="The entity's type, or O.")]
    msd: Annotated[str, Meta(description="The first word's tag, or empty without a tagger.")]
    text: str


class SloCorefLink(Struct):
    """From a mention, `id1`, to the one before it in its chain, `id2`."""

    id1: int
    id2: int
    score: Probability


class SloCorefOutput(Struct):
    """Mentions in text order, and links in the order of `id1`."""

    mentions: list[SloCorefMention]
    coreferences: list[SloCorefLink]


class Health(Struct):
    """The model is loaded and the server is listening."""

    status: str
    version: str


class Error(Struct):
    """Why a request was refused."""

    detail: str


def decode(body: bytes, type: Any) -> Any:
    try:
        return msgspec.json.decode(body, type=type)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InputError(f"cannot read the body as JSON: {error}") from None
