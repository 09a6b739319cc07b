"""From a document's encoded tokens to its chains."""

from dataclasses import replace

import numpy as np

from slovene_coref.document import Chain
from slovene_coref.linking import network
from slovene_coref.linking.candidates import (
    candidate_antecedents,
    candidate_spans,
    likely_boundaries,
    pairs_of,
)
from slovene_coref.linking.clustering import Choices, cluster, select_mentions
from slovene_coref.linking.features import PairFeatures
from slovene_coref.linking.naming import Namer
from slovene_coref.linking.network import Floats, Heads, Integers, Settings
from slovene_coref.text.tokens import Tokens

# A span this likely goes on to the linker, which has the last word on whether it is a mention.
_LINKER_THRESHOLD = 0.05
_SPANS_AT_ONCE = 1024
_MENTIONS_AT_ONCE = 128


def find_chains(
    tokens: Tokens, states: Floats, token_logits: Floats, heads: Heads, settings: Settings
) -> list[Chain]:
    given = tokens.document.given_mentions
    if given is None:
        written = np.less(tokens.starts, tokens.ends)  # a headline's added full stop is not
        spans = candidate_spans(
            *(edges[written[edges]] for edges in likely_boundaries(token_logits))
        )
    else:
        spans = np.array([tokens.span_of(mention) for mention in given])
    if not len(spans):
        return []
    spans, vectors, span_logits = _score_spans(states, spans, heads, given is not None)
    choices = _score_choices(PairFeatures(tokens, spans), vectors, span_logits, heads)

    if given is None:
        selected = select_mentions(spans, 1 - choices.no_mention, settings.mention_threshold)
        mentions = {index: tokens.mention_of(*spans[index]) for index in selected}
    else:
        mentions = dict(enumerate(given))

    namer = Namer(tokens, token_logits)
    types = network.softmax(span_logits[:, network.TYPE])
    is_name = namer.name_types[spans[:, 1] - 1] == types.argmax(axis=-1)
    chains = []
    for confidences in cluster(list(mentions), choices, is_name, settings):
        members = list(confidences)
        if len(members) == 1 and given is None and not settings.singletons:
            continue
        votes = types[members].sum(axis=0)
        entity_type = int(votes.argmax())
        chains.append(
            Chain(
                tuple(replace(mentions[m], confidence=round(confidences[m], 4)) for m in members),
                name=namer.name(spans[members].tolist(), entity_type),
                type=settings.entity_types[entity_type] if np.ptp(votes) else None,
            )
        )
    return chains


def _score_spans(
    states: Floats, spans: Integers, heads: Heads, are_given: bool
) -> tuple[Integers, Floats, Floats]:
    """The spans worth linking, with their vectors and logits."""
    kept = []
    for batch in network.batches(len(spans), _SPANS_AT_ONCE):
        start, end = spans[batch].min(), spans[batch].max()
        vectors, logits = heads.score_spans(states[start:end], spans[batch] - start)
        if are_given:
            logits[:, network.IS_MENTION] = network.CERTAIN
        keep = network.sigmoid(logits[:, network.IS_MENTION]) > _LINKER_THRESHOLD
        kept.append((spans[batch][keep], vectors[keep], logits[keep]))
    spans, vectors, logits = map(np.concatenate, zip(*kept, strict=True))
    return spans, vectors, logits


def _score_choices(
    features: PairFeatures, vectors: Floats, span_logits: Floats, heads: Heads
) -> Choices:
    antecedents = candidate_antecedents(features.spellings)
    # Shape: (spans, candidates, 2)
    pair_logits = np.full((*antecedents.shape, 2), -np.inf, dtype=np.float32)
    for batch in network.batches(len(antecedents), _MENTIONS_AT_ONCE):
        if len(pairs := pairs_of(antecedents[batch], batch.start)):
            used, local_pairs = np.unique(pairs, return_inverse=True)
            scores = heads.score_pairs(vectors[used], local_pairs, features(pairs))
            pair_logits[batch][antecedents[batch] >= 0] = scores

    is_mention = span_logits[:, network.IS_MENTION]
    follows = pair_logits[..., network.RANK] + network.log_sigmoid(is_mention)[antecedents]
    choices = network.softmax(
        np.column_stack([-is_mention, span_logits[:, network.OPENS_CHAIN], follows])
    )
    corefers = network.sigmoid(pair_logits[..., network.COREFERS])
    return Choices(choices[:, 0], choices[:, 1], antecedents, choices[:, 2:], corefers)
