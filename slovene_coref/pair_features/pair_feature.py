from collections.abc import Sequence

from allennlp.common import Registrable

from slovene_coref.pair_features.tagged_mention import TaggedMention


class PairFeature(Registrable):
    """Numbers that describe a mention and a candidate antecedent, one for each of `columns`."""

    columns: Sequence[str]

    def __call__(self, earlier: TaggedMention, later: TaggedMention) -> Sequence[float]:
        raise NotImplementedError
