import pytest
from allennlp.common.testing import ModelTestCase


@pytest.mark.usefixtures("plugin")
class TestModels(ModelTestCase):
    @pytest.mark.parametrize(
        ("name", "overrides"),
        [
            ("mention_ranker", {}),
            ("mention_ranker", {"model.loss": "mean"}),
            ("detect_and_link", {}),
            ("linear_pair_scorer", {"model.features": ["same_sentence", "is_alias", "jw_dist"]}),
            ("word2vec", {}),
            ("fasttext", {}),
            ("elmo_coref", {}),
        ],
    )
    def test_train_save_and_load(self, name, overrides):
        self.ensure_model_can_train_save_and_load(
            f"fixtures/{name}/experiment.jsonnet",
            overrides={"trainer.num_epochs": 1, "data_loader.shuffle": False, **overrides},
        )
