"""From the documents of a key and a response to their matchings and scores."""

from collections.abc import Iterable, Sequence

from slovene_coref.document import Document
from slovene_coref.scoring.alignment import Response, pair_documents, project
from slovene_coref.scoring.matching import Matching, match
from slovene_coref.scoring.protocol import Protocol, Rules
from slovene_coref.scoring.scorer import Scorer


def match_documents(
    keys: Sequence[Document], responses: Sequence[Response], protocol: Protocol
) -> list[Matching]:
    """One matching for each document of the key, in its order."""
    for key in keys:
        if not key.annotated:
            raise key.error("has no coreference annotation, so it cannot be a key")
    pairs = pair_documents(keys, responses)
    return [match(key, project(response, key), protocol) for key, response in pairs]


def count(matchings: Iterable[Matching], rules: Rules) -> Scorer:
    scorer = Scorer(rules=rules)
    for matching in matchings:
        scorer.add(*matching.clusters())
    return scorer


def evaluate(
    keys: Iterable[Document], responses: Iterable[Response], protocol: Protocol | None = None
) -> Scorer:
    protocol = protocol or Protocol()
    return count(match_documents(list(keys), list(responses), protocol), protocol.rules)
