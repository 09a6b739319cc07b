"""The real `allennlp` command, as a researcher runs it."""

import json
import shutil
import sys
from subprocess import PIPE, STDOUT, Popen

import pytest

PLUGIN = ("--include-package", "slovene_coref")
ENCODER = "model.text_field_embedder.token_embedders.transformer.model_name"
TOKENIZER = "dataset_reader.token_indexers.transformer.model_name"


@pytest.fixture(scope="module")
def allennlp(run_module):
    def allennlp(*arguments, **options):
        result = run_module("allennlp", *arguments, *PLUGIN, **options)
        assert result.returncode == 0, result.stderr
        assert "Warning" not in result.stderr + result.stdout
        return result.stdout

    return allennlp


@pytest.fixture(scope="module")
def archive(allennlp, fixtures, tmp_path_factory):
    """Trained, killed mid-epoch and recovered. Then its encoder and its run are deleted."""
    folder = tmp_path_factory.mktemp("commands")
    encoder = str(shutil.copytree(fixtures / "encoders" / "bert", folder / "encoder"))
    overrides = json.dumps({ENCODER: encoder, TOKENIZER: encoder, "trainer.num_epochs": 20})
    run = folder / "run"
    train = ("train", "fixtures/mention_ranker/experiment.jsonnet", "-s", run, "-o", overrides)
    command = [sys.executable, "-m", "allennlp", *train, *PLUGIN]
    with Popen(command, stdout=PIPE, stderr=STDOUT, encoding="utf-8") as process:
        assert any("Epoch 2/" in line for line in process.stdout)
        process.kill()
    assert not (run / "model.tar.gz").exists()
    first_epoch = (run / "metrics_epoch_0.json").read_text()
    allennlp(*train, "--recover")
    assert (run / "metrics_epoch_0.json").read_text() == first_epoch  # it has the epoch's duration
    assert (run / "metrics_epoch_19.json").exists()

    archive = shutil.move(run / "model.tar.gz", folder)
    shutil.rmtree(run)
    shutil.rmtree(encoder)
    return archive


def test_predict_needs_nothing_but_the_archive(allennlp, archive, fixtures, tmp_path):
    questions = fixtures / "given_mentions.jsonl"
    output = allennlp("predict", archive, questions, cwd=tmp_path, env={"HF_HOME": str(tmp_path)})
    first, second = map(json.loads, output.splitlines())
    texts = sorted(mention["text"] for cluster in first["clusters"] for mention in cluster)
    assert texts == ["Eva Mlakar", "jo"]
    assert (second["id"], second["source"]) == ("b", "demo")


def test_predict_a_corpus_in_batches(allennlp, archive):
    options = ("--use-dataset-reader", "--batch-size", 4)
    output = allennlp("predict", archive, "fixtures/senticoref", *options)
    assert [json.loads(line)["id"] for line in output.splitlines()] == list("123456")


def test_evaluate_on_another_corpus(allennlp, archive):
    overrides = json.dumps({"dataset_reader.type": "coref149"})
    metrics = json.loads(allennlp("evaluate", archive, "fixtures/coref149", "-o", overrides))
    assert metrics["mentions"] == 1
    assert 0 < metrics["conll_per_document"] <= 1


def test_a_wrong_config_key_is_named(run_module, tmp_path):
    config, overrides = "fixtures/mention_ranker/experiment.jsonnet", '{"model.hiden_size": 8}'
    result = run_module("allennlp", "train", config, "-s", tmp_path, "-o", overrides, *PLUGIN)
    assert result.returncode == 1
    assert "hiden_size" in result.stderr
    assert "Traceback" not in result.stderr
