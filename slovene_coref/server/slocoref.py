"""`POST /predict/coref`: the API of SloCOREF, the service of Klemen and Žitnik."""

from collections.abc import Callable
from itertools import pairwise

import msgspec

from slovene_coref.document import Document
from slovene_coref.runtime.resolver import Resolver
from slovene_coref.server.bodies import (
    SloCorefInput,
    SloCorefLink,
    SloCorefMention,
    SloCorefOutput,
    decode,
)

Tagger = Callable[[Document], Document]


def answer(resolver: Resolver, tagger: Tagger | None, body: bytes) -> bytes:
    request: SloCorefInput = decode(body, SloCorefInput)
    document = resolver.resolve(request.text)
    if tagger and document.chains:
        document = tagger(document)
    mentions, links = _mentions_and_links(document)
    if request.threshold is not None:
        links = [link for link in links if link.score >= request.threshold]
    if request.return_singletons is False:
        linked = {id for link in links for id in (link.id1, link.id2)}
        mentions = [mention for mention in mentions if mention.id in linked]
    return msgspec.json.encode(SloCorefOutput(mentions, links))


def _mentions_and_links(document: Document) -> tuple[list[SloCorefMention], list[SloCorefLink]]:
    ids = {mention: id for id, mention in enumerate(document.mentions, 1)}
    types = {mention: chain.type for chain in document.chains for mention in chain.mentions}
    mentions = [
        SloCorefMention(
            id=id,
            start_idx=mention.start,
            length=len(mention.text),
            ner_type=types[mention] or "O",
            msd=document.words[mention.word_start].tags.xpos or "",
            text=mention.text,
        )
        for mention, id in ids.items()
    ]
    links = [
        SloCorefLink(ids[later], ids[earlier], 1 if later.confidence is None else later.confidence)
        for chain in document.chains
        for earlier, later in pairwise(chain.mentions)
    ]
    return mentions, sorted(links, key=lambda link: link.id1)
