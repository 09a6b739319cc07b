import torch

from slovene_coref.modules.pair_scorer import PairScorer


def test_it_equals_one_layer_on_the_whole_pair_vector():
    torch.manual_seed(0)
    scorer = PairScorer(4, 8, dropout=0, feature_dim=3, precision="float32")
    spans, features = torch.randn(3, 4), torch.randn(2, 3)
    mentions, antecedents = spans[[1, 2]], spans[[0, 0]]

    whole = torch.cat([mentions, antecedents, mentions * antecedents, features], dim=-1)
    parts = scorer.from_mention, scorer.from_antecedent, scorer.from_product, scorer.from_features
    first = whole @ torch.cat([part.weight for part in parts], dim=-1).T + scorer.from_mention.bias
    expected = scorer.output(scorer.hidden(first))
    torch.testing.assert_close(scorer(spans, torch.tensor([[1, 0], [2, 0]]), features), expected)
