import pytest
from allennlp.data import Vocabulary

from slovene_coref.dataset_readers.corpora import SentiCorefReader
from slovene_coref.models.trivial import AllInOne, EachInOwn


def metrics(model_class, path):
    instances = list(SentiCorefReader().read(path))
    model = model_class(Vocabulary.from_instances(instances)).eval()
    model.forward_on_instances(instances)
    return model.get_metrics(reset=True)


def test_scores_worked_out_by_hand():
    path = "fixtures/senticoref/5.tsv"  # chains of three and two mentions
    alone, together = metrics(EachInOwn, path), metrics(AllInOne, path)
    assert (alone["muc"], alone["bcub"]) == pytest.approx((0, 2 * 0.4 / 1.4))
    assert (together["muc"], together["ceafe"]) == pytest.approx((6 / 7, 0.5))


@pytest.mark.real_data
@pytest.mark.parametrize(("model_class", "expected"), [(EachInOwn, 0.305), (AllInOne, 0.350)])
def test_table_5_of_the_paper(real_data, model_class, expected):
    scores = metrics(model_class, f"{real_data}/senticoref/tsv#test")
    assert scores["conll_per_document"] == pytest.approx(expected, abs=0.0005)
