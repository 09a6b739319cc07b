import pytest
import torch
from allennlp.data import Vocabulary

from slovene_coref import Resolver
from slovene_coref.cli.main import main
from slovene_coref.dataset_readers.corpora import SentiCorefReader
from slovene_coref.errors import InputError
from slovene_coref.models.linear_pair_scorer import LinearPairScorer
from slovene_coref.pair_features.pair_feature import PairFeature
from slovene_coref.pair_features.standard import StringMatch


@PairFeature.register("test_words_between")
class WordsBetween(PairFeature):
    columns = ("words between",)

    def __call__(self, earlier, later):
        return [later.start - earlier.end]


@pytest.fixture(scope="module")
def archive(train):
    return train("linear_pair_scorer", {"model.features": ["string_match", "test_words_between"]})


def test_a_weight_on_string_match_links_equal_lemmas():
    model = LinearPairScorer(Vocabulary(), [StringMatch()]).eval()
    model.linear.load_state_dict({"weight": torch.tensor([[2.0]]), "bias": torch.tensor([-1.0])})
    for instance in SentiCorefReader(tags="fixtures/senticoref_tags").read("fixtures/senticoref"):
        instance.index_fields(Vocabulary.from_instances([instance]))
        document = model.forward_on_instance(instance)["document"]
        lemmas = [
            {tuple(document.words[i].tags.lemma.lower() for i in m.words) for m in chain.mentions}
            for chain in document.chains
        ]
        assert all(len(chain) == 1 for chain in lemmas)
        assert len(set().union(*lemmas)) == len(lemmas)


def test_untagged_text_gets_a_message():
    instance = next(iter(SentiCorefReader().read("fixtures/senticoref")))
    with pytest.raises(InputError, match="has no tags: set the reader's 'stanza'"):
        LinearPairScorer(Vocabulary()).forward_on_instance(instance)


def test_an_archive_tags_raw_text(archive):
    document = Resolver.load(archive).resolve("Ana čaka. Ana je prišla.", [(0, 3), (10, 13)])
    assert [len(chain.mentions) for chain in document.chains] == [2]


def test_the_weights_of_ones_own_feature_are_listed_and_drawn(archive, tmp_path, capsys):
    assert main(["weights", str(archive), "--plot", str(tmp_path / "weights.svg")]) == 0
    assert "words between" in capsys.readouterr().out
    assert "words between" in (tmp_path / "weights.svg").read_text()
