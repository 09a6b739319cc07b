"""The loss of `detect_and_link` on one document."""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from slovene_coref.document import Tags
from slovene_coref.formats.grammar import is_nominative, part_of_speech
from slovene_coref.linking import network
from slovene_coref.linking.candidates import (
    candidate_antecedents,
    candidate_spans,
    likely_boundaries,
    pairs_of,
)
from slovene_coref.linking.features import PairFeatures
from slovene_coref.linking.network import Integers
from slovene_coref.modules.antecedent_loss import antecedent_loss, gold_antecedents
from slovene_coref.modules.linking_heads import LinkingHeads
from slovene_coref.text.tokens import Tokens

# Finding mentions weighs 1. These are the side tasks.
_NAME_WEIGHT, _GRAMMAR_WEIGHT, _TYPE_WEIGHT, _VERDICT_WEIGHT = 0.3, 0.1, 0.2, 0.1
# The linker sees this many of the best spans for each gold mention, so it meets false ones too.
_SPANS_PER_MENTION = 1.4
_UNKNOWN = -100  # a label that `cross_entropy` ignores


def linking_loss(
    heads: LinkingHeads,
    states: Tensor,
    tokens: Tokens,
    entity_types: tuple[str, ...],
    link_weight: float,
) -> Tensor:
    gold = tokens.gold_chain_ids()
    gold_spans = np.array(list(gold), dtype=np.int64).reshape(-1, 2)
    token_logits = heads.token_tagger(states)
    loss = _boundary_loss(token_logits, gold_spans) + _tag_loss(token_logits, tokens, entity_types)

    firsts, lasts = likely_boundaries(token_logits.numpy(force=True))
    firsts, lasts = np.union1d(firsts, gold_spans[:, 0]), np.union1d(lasts, gold_spans[:, 1] - 1)
    spans = np.unique(np.concatenate([candidate_spans(firsts, lasts), gold_spans]), axis=0)
    # Shape: (spans,), -1 for a span that is no mention
    chain_ids = heads.tensor([gold.get(tuple(span), -1) for span in spans.tolist()]).long()
    vectors, span_logits = heads.span_scorer(states, heads.tensor(spans))
    loss += _binary_loss(span_logits[:, network.IS_MENTION], chain_ids >= 0)

    types = [_label(entity_types, chain.type) for chain in tokens.document.chains]
    span_types = heads.tensor([*types, _UNKNOWN])[chain_ids]
    loss += _TYPE_WEIGHT * _class_loss(span_logits[:, network.TYPE], span_types)

    if gold:
        loss += link_weight * _link_loss(heads, tokens, spans, vectors, span_logits, chain_ids)
    return loss / len(tokens)


def _boundary_loss(token_logits: Tensor, gold_spans: Integers) -> Tensor:
    targets = token_logits.new_zeros(len(token_logits), 2)
    targets[gold_spans[:, 0], 0] = targets[gold_spans[:, 1] - 1, 1] = 1
    return _binary_loss(token_logits[:, [network.STARTS, network.ENDS]], targets)


def _tag_loss(token_logits: Tensor, tokens: Tokens, entity_types: tuple[str, ...]) -> Tensor:
    """Names and grammar are learnt from the documents that have such tags."""
    tags = [tokens.document.words[index].tags for index in tokens.word_indices]
    loss = token_logits.new_zeros(())
    if any(tag.name_type for tag in tags):
        names = [_label((None, *entity_types), tag.name_type) for tag in tags]
        labels = torch.tensor(names, device=token_logits.device)
        loss += _NAME_WEIGHT * _class_loss(token_logits[:, network.NAME], labels)
    if any(tag.xpos for tag in tags):
        logits = token_logits[:, [network.NOMINAL, network.NOMINATIVE]]
        loss += _GRAMMAR_WEIGHT * _binary_loss(logits, logits.new_tensor([*map(_grammar, tags)]))
    return loss


def _grammar(tags: Tags) -> tuple[bool, bool]:
    """Can the word be part of a description, and is it in the nominative?"""
    return part_of_speech(tags) in ("NOUN", "PROPN", "ADJ", "X"), is_nominative(tags)


def _link_loss(
    heads: LinkingHeads,
    tokens: Tokens,
    spans: Integers,
    vectors: Tensor,
    span_logits: Tensor,
    chain_ids: Tensor,
) -> Tensor:
    """Each span chooses among being no mention, opening a chain and following an antecedent."""
    is_mention, is_gold = span_logits[:, network.IS_MENTION], chain_ids >= 0
    best = is_mention.topk(min(len(spans), int(_SPANS_PER_MENTION * is_gold.sum()) + 1)).indices
    detected = torch.zeros_like(is_gold).index_fill(0, best, True)
    # Gold mentions that were not detected take part as if they were given.
    kept = detected | is_gold
    is_mention = is_mention.where(detected, network.CERTAIN)[kept]
    chain_ids, is_gold = chain_ids[kept], is_gold[kept]

    features = PairFeatures(tokens, spans[kept.numpy(force=True)])
    candidates = candidate_antecedents(features.spellings)
    if not len(pairs := pairs_of(candidates)):
        return vectors.new_zeros(())
    # Shape: (pairs, 2)
    pair_logits = heads.pair_scorer(vectors[kept], *map(heads.tensor, (pairs, features(pairs))))

    # Shape: (kept spans, candidates)
    antecedents = heads.tensor(candidates)
    exists, gold = antecedents >= 0, gold_antecedents(chain_ids, antecedents)
    follows = vectors.new_full(exists.shape, -torch.inf)
    follows = follows.masked_scatter(exists, pair_logits[:, network.RANK])
    follows = follows + functional.logsigmoid(is_mention)[antecedents]
    # Shape: (kept spans, 2 + candidates)
    scores = torch.column_stack([-is_mention, span_logits[kept, network.OPENS_CHAIN], follows])
    right = torch.column_stack([~is_gold, is_gold & ~gold.any(dim=-1), gold])

    both_gold = (is_gold[:, None] & is_gold[antecedents])[exists]
    verdicts = _binary_loss(pair_logits[both_gold, network.COREFERS], gold[exists][both_gold])
    return antecedent_loss(scores, right).sum() + _VERDICT_WEIGHT * verdicts


def _label(classes: tuple[str | None, ...], value: str | None) -> int:
    return classes.index(value) if value in classes else _UNKNOWN


def _binary_loss(logits: Tensor, targets: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(logits, targets.float(), reduction="sum")


def _class_loss(logits: Tensor, labels: Tensor) -> Tensor:
    return functional.cross_entropy(logits, labels, reduction="sum")
