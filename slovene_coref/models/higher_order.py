from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import torch
from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary
from allennlp.models import Model
from allennlp.modules import TextFieldEmbedder
from torch import Tensor, nn

from slovene_coref.decoding import follow_best_antecedents, keep_likely_chains
from slovene_coref.document import Chain, Mention
from slovene_coref.linking.features import PairFeatures
from slovene_coref.models.coref_model import CorefModel
from slovene_coref.modules.antecedent_loss import antecedent_loss, gold_choices
from slovene_coref.modules.antecedent_ranker import AntecedentRanker, Evidence, Ranking
from slovene_coref.modules.mention_scorer import MentionScorer
from slovene_coref.modules.precision import Precision
from slovene_coref.modules.sentence_advice import SentenceAdvice
from slovene_coref.modules.sentence_lstm import SentenceLstm, sentence_indices
from slovene_coref.modules.span_encoder import SpanEncoder
from slovene_coref.modules.span_pruning import enumerate_spans, prune_spans
from slovene_coref.modules.span_tables import SpanTables
from slovene_coref.text.tokens import Tokens

_FEWEST_SPANS = 10  # a share of a very short text would be too few
_MENTION_PRIOR = -4.0  # the log-odds that a span is a mention, to start from
_PAIRS_AT_ONCE = 16_384


class Reading(NamedTuple):
    """A document as the model has read it, before any span is chosen."""

    tokens: Tokens
    sentences: Tensor  # (tokens,)
    tables: SpanTables
    advice: SentenceAdvice


@Model.register("higher_order")
class HigherOrder(CorefModel):
    """The end-to-end model of Lee et al. (2017, 2018). It links given mentions too.

    # Parameters

    context_size, context_layers : A BiLSTM over each sentence, or none if its size is 0.
    max_span_width : The longest mention that can be detected, in tokens.
    cross_sentences : Let a span reach over the end of a sentence, where those are only guessed.
    spans_per_word, max_antecedents : How many spans survive pruning, and candidates of each.
    allow_crossing : Keep spans that overlap without nesting, as allennlp-models does.
    inference_order : How many times antecedents are scored, with a refinement between.
    hidden_size : The first hidden layer of both scorers; the second is half as wide.
    feature_size : The embeddings of width and distance.
    span_dim : Project span vectors to this width before they are paired, which is much cheaper.
    spelling_features : Give the pair scorer the features that `detect_and_link` has.
    mention_loss_weight : The weight of a loss on the mention scores themselves. They then enter
        the antecedent scores as log-probabilities. With 0 they are raw, as in the papers.
    given_loss_weight : The weight of linking the gold mentions as if they were given. It teaches
        linking before detection works, and prepares one model for both tasks.
    singletons, singleton_threshold : Output an unlinked span if its probability is over this.
    new_chain_weight : Scales the probability of "no antecedent" in decoding: less links more.
    """

    detects_mentions = True

    def __init__(
        self,
        vocab: Vocabulary,
        text_field_embedder: TextFieldEmbedder,
        context_size: int = 0,
        context_layers: int = 1,
        max_span_width: int = 30,
        cross_sentences: bool = False,
        spans_per_word: float = 0.4,
        max_antecedents: int = 50,
        allow_crossing: bool = False,
        inference_order: int = 2,
        hidden_size: int = 150,
        feature_size: int = 20,
        span_dim: int | None = None,
        spelling_features: bool = False,
        mention_loss_weight: float = 1.0,
        given_loss_weight: float = 1.0,
        singletons: bool = True,
        singleton_threshold: float = 0.5,
        new_chain_weight: float = 1.0,
        lexical_dropout: float = 0.2,
        dropout: float = 0.2,
        precision: Precision = "auto",
        advice_dim: int = 0,
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, text_field_embedder, **kwargs)
        if singletons and not mention_loss_weight:
            raise ConfigurationError("'singletons' needs a 'mention_loss_weight' above 0")
        if min(max_span_width, max_antecedents, inference_order) < 1 or spans_per_word <= 0:
            raise ConfigurationError(
                "'max_span_width', 'spans_per_word', 'max_antecedents' and 'inference_order' "
                "must be positive"
            )
        width = text_field_embedder.get_output_dim()
        context = (
            SentenceLstm(width, context_size, context_layers, dropout) if context_size else None
        )
        self.lexical_dropout = nn.Dropout(lexical_dropout)
        self.span_encoder = SpanEncoder(width, context, max_span_width, feature_size)
        width = self.span_encoder.get_output_dim()
        self.mention_scorer = MentionScorer(width, hidden_size, dropout, precision)
        if mention_loss_weight:
            nn.init.constant_(self.mention_scorer.output.bias, _MENTION_PRIOR)
        self.projection = (
            nn.Sequential(nn.Linear(width, span_dim, bias=False), nn.LayerNorm(span_dim))
            if span_dim
            else nn.Identity()
        )
        self.ranker = AntecedentRanker(
            span_dim or width,
            hidden_size,
            feature_size,
            spelling_features * PairFeatures.WIDTH + advice_dim,
            max_antecedents,
            inference_order,
            dropout,
            precision,
        )
        self.max_span_width = max_span_width
        self.cross_sentences = cross_sentences
        self.spans_per_word = spans_per_word
        self.allow_crossing = allow_crossing
        self.spelling_features = spelling_features
        self.mention_loss_weight = mention_loss_weight
        self.given_loss_weight = given_loss_weight
        self.singleton_threshold = singleton_threshold if singletons else 1.0
        self.new_chain_weight = new_chain_weight

    def loss(self, embeddings: Tensor, tokens: Tokens) -> Tensor:
        reading, gold = self.read(embeddings, tokens), tokens.gold_chain_ids()

        def chain_ids(spans: Tensor) -> Tensor:
            return spans.new_tensor([gold.get(tuple(span), -1) for span in spans.tolist()])

        def link_loss(spans: Tensor, mention_scores: Tensor | None = None) -> Tensor:
            if not len(spans):
                return embeddings.new_zeros(())
            antecedents, scores = self.rank(reading, spans, mention_scores)
            return antecedent_loss(scores, gold_choices(chain_ids(spans), antecedents)).sum()

        if (given := tokens.document.given_mentions) is not None:
            loss = link_loss(reading.sentences.new_tensor([*map(tokens.span_of, given)]))
        else:
            spans, scores, kept = self.detect(reading)
            loss = link_loss(spans[kept], scores[kept])
            if self.mention_loss_weight:
                loss += self.mention_loss_weight * nn.functional.binary_cross_entropy_with_logits(
                    scores, (chain_ids(spans) >= 0).float(), reduction="sum"
                )
            if self.given_loss_weight:
                loss += self.given_loss_weight * link_loss(spans.new_tensor([*gold]))
        return loss / len(tokens) + reading.advice.loss

    def find_chains(self, embeddings: Tensor, tokens: Tokens) -> list[Chain]:
        given = tokens.document.given_mentions
        if not len(tokens) or given == ():
            return []
        reading = self.read(embeddings, tokens)
        if given:
            spans = reading.sentences.new_tensor([*map(tokens.span_of, given)])
            return self._link(given, self.rank(reading, spans))

        spans, scores, kept = self.detect(reading)
        if not len(kept):
            return []
        mentions = [tokens.mention_of(*span) for span in spans[kept].tolist()]
        chains = self._link(mentions, self.rank(reading, spans[kept], scores[kept]))
        # Without the mention loss, a mention's score is no probability.
        likelihoods = scores[kept].sigmoid() if self.mention_loss_weight else torch.ones(len(kept))
        likelihood_of = dict(zip(mentions, likelihoods.tolist(), strict=True))
        return keep_likely_chains(chains, likelihood_of, self.singleton_threshold)

    def read(self, embeddings: Tensor, tokens: Tokens) -> Reading:
        embeddings = self.lexical_dropout(embeddings)
        sentences = sentence_indices(tokens, embeddings.device)
        tables = self.span_encoder(embeddings, sentences)
        return Reading(tokens, sentences, tables, self.advise(embeddings, tokens))

    def advise(self, embeddings: Tensor, tokens: Tokens) -> SentenceAdvice:
        """A subclass that gives features here passes their width as `advice_dim`."""
        return SentenceAdvice()

    def detect(self, reading: Reading) -> tuple[Tensor, Tensor, Tensor]:
        """All (spans, 2), their mention scores, and the rows that survive pruning."""
        tokens, sentences = reading.tokens, reading.sentences
        limits = None if self.cross_sentences else sentences
        spans = enumerate_spans(tokens, self.max_span_width, limits).to(sentences.device)
        scores = self.mention_scorer(reading.tables, spans)
        count = max(int(self.spans_per_word * len(tokens)), _FEWEST_SPANS)
        return spans, scores, prune_spans(spans, scores, count, self.allow_crossing)

    def rank(self, reading: Reading, spans: Tensor, scores: Tensor | None = None) -> Ranking:
        """The antecedents of spans with these mention scores, or of given ones, which have none."""
        vectors = self.projection(reading.tables.vectors(spans))
        if scores is None:
            scores = vectors.new_zeros(len(spans))
        elif self.mention_loss_weight:
            scores = nn.functional.logsigmoid(scores)
        return self.ranker(vectors, scores, partial(self._evidence, reading, spans))

    def _link(self, mentions: Sequence[Mention], ranking: Ranking) -> list[Chain]:
        antecedents = ranking.antecedents.numpy(force=True)
        probabilities = ranking.scores.softmax(dim=-1).numpy(force=True)
        return follow_best_antecedents(mentions, antecedents, probabilities, self.new_chain_weight)

    def _evidence(self, reading: Reading, spans: Tensor, pairs: Tensor) -> Evidence:
        scores = torch.zeros(len(pairs), device=pairs.device)
        features = [scores.new_zeros(len(pairs), 0)]
        if self.spelling_features:
            describe = PairFeatures(reading.tokens, spans.numpy(force=True))
            chunks = [describe(some.numpy(force=True)) for some in pairs.split(_PAIRS_AT_ONCE)]
            features.append(scores.new_tensor(np.concatenate(chunks)))
        later, earlier = reading.sentences[spans[:, 0]][pairs].unbind(dim=-1)
        if reading.advice.features is not None:
            features.append(reading.advice.features[later, earlier])
        if reading.advice.scores is not None:
            scores = reading.advice.scores[later, earlier]
        return Evidence(torch.cat(features, dim=-1), scores)
