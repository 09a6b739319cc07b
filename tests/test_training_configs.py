import json
from pathlib import Path

import pytest
from allennlp.commands.train import train_model
from allennlp.common import Params

CONFIGS = sorted((Path(__file__).parent.parent / "training_configs").glob("*.jsonnet"))


@pytest.mark.parametrize("config", CONFIGS, ids=lambda path: path.stem)
def test_every_config_trains_on_the_fixtures(config, plugin, linker_archive, tmp_path):
    unlabelled = tmp_path / "unlabelled.jsonl"
    unlabelled.write_text('{"text": "Eva Mlakar je v Kranju."}\n')
    variables = {
        "SENTICOREF": "fixtures/senticoref",
        "SENTICOREF_SPLIT": "fixtures/senticoref_split.txt",
        "SENTICOREF_TAGS": "fixtures/senticoref_tags",
        "COREF149": "fixtures/coref149",
        "COREF149_SPLIT": "fixtures/coref149_split.txt",
        "WORD2VEC": "fixtures/vectors/word2vec.txt",
        "FASTTEXT": "fixtures/vectors/fasttext.bin",
        "ELMO": "fixtures/elmo",
        "STANZA_MODELS": "fixtures/stanza",
        "COREF_ENCODER": "fixtures/encoders/xlmr",
        "TEACHER": str(linker_archive),
        "UNLABELLED": str(unlabelled),
    }
    params = Params.from_file(config, {"trainer.num_epochs": 1}, variables)
    params["trainer"].params.pop("no_grad", None)  # it would freeze all of so shallow an encoder
    if "teacher" in params["model"]:
        params["model"].params.update(token_dim=32, span_dim=32)
    train_model(params, str(tmp_path / "run"))
    metrics = json.loads((tmp_path / "run" / "metrics.json").read_text())
    assert metrics["validation_loss"] >= 0
    assert (tmp_path / "run" / "model.tar.gz").exists()
