from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch
from allennlp.data import Vocabulary
from allennlp.models import Model
from torch import Tensor, nn

from slovene_coref.document import Span
from slovene_coref.models.ranking_model import RankingModel
from slovene_coref.pair_features.pair_feature import PairFeature
from slovene_coref.pair_features.standard import TABLE_3
from slovene_coref.pair_features.tagged_mention import TaggedMention
from slovene_coref.tagging.stanza_tagger import has_tags
from slovene_coref.text.tokens import Tokens


@Model.register("linear_pair_scorer")
class LinearPairScorer(RankingModel):
    """The baseline of Klemen and Žitnik (2022), section 4.2. It needs lemmas and tags.

    # Parameters

    features : Names or configs of registered `PairFeature`s. Defaults to the ten of Table 3.
    loss, max_antecedents : See `RankingModel`.
    """

    def __init__(
        self, vocab: Vocabulary, features: list[PairFeature] | None = None, **kwargs: Any
    ) -> None:
        super().__init__(vocab, **kwargs)
        self.features = features or [PairFeature.by_name(name)() for name in TABLE_3]
        self.columns = [column for feature in self.features for column in feature.columns]
        self.linear = nn.Linear(len(self.columns), 1)
        nn.init.zeros_(self.linear.weight)
        self._training_rows: dict[object, Tensor] = {}  # features are the same in every epoch

    def weights(self) -> dict[str, float]:
        return dict(zip(self.columns, self.linear.weight[0].tolist(), strict=True))

    def scorer(
        self, embeddings: Tensor, tokens: Tokens, spans: list[Span]
    ) -> Callable[[Tensor], Tensor]:
        document = tokens.document
        if not has_tags(document):
            raise document.error("has no tags: set the reader's 'stanza' to true")
        mentions = tuple(TaggedMention.of(tokens.mention_of(*span), document) for span in spans)

        def score(pairs: Tensor) -> Tensor:
            known = self._training_rows if self.training else {}
            if (key := (mentions, *pairs[:1].flatten().tolist())) not in known:
                known[key] = self._rows(mentions, pairs.tolist()).to(pairs.device)
            return self.linear(known[key])

        return score

    def _rows(self, mentions: Sequence[TaggedMention], pairs: list[list[int]]) -> Tensor:
        values = [
            value
            for later, earlier in pairs
            for feature in self.features
            for value in feature(mentions[earlier], mentions[later])
        ]
        return torch.from_numpy(np.array(values, np.float32)).view(len(pairs), len(self.columns))
