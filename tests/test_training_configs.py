import json
import shutil
from pathlib import Path

import pytest
from allennlp.commands.train import train_model
from allennlp.common import Params

FOLDER = Path(__file__).parent.parent / "training_configs"
CONFIGS = sorted(FOLDER.glob("*.jsonnet"))
ONE_EPOCH = {"trainer.num_epochs": 1}
WIDTHS = ("embedding_dim", "hidden_size", "context_size")
COMBINED = ("dataset_reader.readers.ancor", "dataset_reader.readers.rucor")
DOCUMENTED_OVERRIDES = [
    ("rucor_elmo", {"dataset_reader.given_mentions": True, "model.type": "higher_order_scrb"}),
    (
        "ancor_rucor_rubert",
        {f"{reader}.given_mentions": True for reader in (*COMBINED, "validation_dataset_reader")}
        | {"model.text_field_embedder.token_embedders.transformer.layers": [10, 11, 12]},
    ),
    ("ontonotes_elmo_oracle", {"model.scrb.noise": 0.2}),
]


@pytest.fixture(scope="module")
def variables(train, fixtures, tmp_path_factory):
    """The environment that points every config at fixtures."""
    folder = tmp_path_factory.mktemp("data")
    (folder / "unlabelled.jsonl").write_text('{"text": "Eva Mlakar je v Kranju."}\n')
    (folder / "rucor_split.txt").write_text("7\n" * 3)
    (folder / "ancor_split.txt").write_text("news/mill\n" * 3)
    for split in ("train", "development"):
        (folder / split).mkdir()
        shutil.copy(fixtures / "formats" / "sample.conll", folder / split)
    return {
        "SENTICOREF": "fixtures/senticoref",
        "SENTICOREF_SPLIT": "fixtures/senticoref_split.txt",
        "SENTICOREF_TAGS": "fixtures/senticoref_tags",
        "COREF149": "fixtures/coref149",
        "COREF149_SPLIT": "fixtures/coref149_split.txt",
        "RUCOR": "fixtures/formats/rucor",
        "RUCOR_SPLIT": str(folder / "rucor_split.txt"),
        "ANCOR": "fixtures/formats/sample.conll",
        "ANCOR_SPLIT": str(folder / "ancor_split.txt"),
        "ONTONOTES": str(folder),
        "WORD2VEC": "fixtures/vectors/word2vec.txt",
        "FASTTEXT": "fixtures/vectors/fasttext.bin",
        "ELMO": "fixtures/elmo",
        "STANZA_MODELS": "fixtures/stanza",
        "COREF_ENCODER": "fixtures/encoders/xlmr",
        "TEACHER": str(train("detect_and_link", ONE_EPOCH)),
        "SCRB": str(train("scrb", ONE_EPOCH)),
        "UNLABELLED": str(folder / "unlabelled.jsonl"),
    }


def fit_to_the_fixtures(config):
    """The fixture encoder is shallow, and the teacher and the word vectors are narrow."""
    model = config["model"]
    config["trainer"].pop("no_grad", None)
    if "teacher" in model:
        model.update(token_dim=32, span_dim=32)
    embedders = model.get("text_field_embedder", {}).get("token_embedders", {}).values()
    for part in (model, *embedders):
        if "layers" in part:
            part["layers"] = [0, 1]
        if part.get("type") == "elmo_coref":
            part["lstm_size"] = 8
        part.update({key: 8 for key in WIDTHS if key in part})


@pytest.mark.parametrize(
    ("name", "overrides"), [(path.stem, {}) for path in CONFIGS] + DOCUMENTED_OVERRIDES
)
def test_every_config_trains_on_the_fixtures(name, overrides, variables, tmp_path):
    params = Params.from_file(FOLDER / f"{name}.jsonnet", ONE_EPOCH | overrides, variables)
    reads_answers = params.params["model"].get("scrb", {}).get("type") == "oracle"
    assert reads_answers == ("oracle" in name)
    fit_to_the_fixtures(params.params)
    train_model(params, str(tmp_path / "run"))
    metrics = json.loads((tmp_path / "run" / "metrics.json").read_text())
    assert metrics["validation_loss"] >= 0
    assert (tmp_path / "run" / "model.tar.gz").exists()


def test_the_rucor_fold_goes_by_the_last_digit():
    config = Params.from_file(FOLDER / "rucor_higher_order.jsonnet", ext_vars={"RUCOR_SPLIT": ""})
    lines = Path(config["dataset_reader"]["split_file"]).read_text().split()
    digits = [{id[-1] for id in line.split(",")} for line in lines]
    assert digits == [set("23456789"), {"1"}, {"0"}]
