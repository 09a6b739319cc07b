"""The stock model runs AllenNLP's own transformer tokenizer, indexer and embedder."""

import json
import shutil
from pathlib import Path

import pytest
import torch
from allennlp.data.token_indexers import PretrainedTransformerIndexer
from allennlp.data.tokenizers import PretrainedTransformerTokenizer
from allennlp.data.vocabulary import Vocabulary
from allennlp.models.archival import load_archive


def test_long_text_is_folded_with_special_tokens(tiny_bert):
    tokens = PretrainedTransformerTokenizer(tiny_bert).tokenize("Ana je tu")
    indexer = PretrainedTransformerIndexer(tiny_bert, max_length=4)
    ids = indexer.tokens_to_indices(tokens, Vocabulary())["token_ids"]
    pieces = indexer._tokenizer.convert_ids_to_tokens(ids)
    assert pieces == ["[CLS]", "Ana", "je", "[SEP]", "[CLS]", "tu", "[SEP]"]


def test_stock_model_trains_predicts_and_needs_all_its_weights(allennlp, tiny_bert, tmp_path):
    pytest.importorskip("allennlp_models")
    sentences = [["Ana", "je", "tu", "."], ["Vidim", "jo", "."]]
    data, config, run = tmp_path / "data.jsonl", tmp_path / "config.json", tmp_path / "run"
    document = {"sentences": sentences, "mention_clusters": [[[0, 0, 1], [1, 1, 2]]]}
    data.write_text(json.dumps(document))
    encoder = Path(shutil.copytree(tiny_bert, tmp_path / "bert"))
    bert = {
        "type": "pretrained_transformer_mismatched",
        "model_name": str(encoder),
        "max_length": 6,
    }
    layer = {"num_layers": 1, "hidden_dims": 4, "activations": "relu"}
    span_width = 3 * 8 + 2
    experiment = {
        "dataset_reader": {"type": "preco", "token_indexers": {"t": bert}, "max_span_width": 2},
        "train_data_path": str(data),
        "validation_data_path": str(data),
        "model": {
            "type": "coref",
            "text_field_embedder": {"token_embedders": {"t": bert}},
            "context_layer": {"type": "pass_through", "input_dim": 8},
            "mention_feedforward": {"input_dim": span_width, **layer},
            "antecedent_feedforward": {"input_dim": 3 * span_width + 2, **layer},
            "feature_size": 2,
            "max_span_width": 2,
            "spans_per_word": 0.8,
            "max_antecedents": 3,
            "coarse_to_fine": True,
            "inference_order": 2,
        },
        "data_loader": {"batch_size": 1},
        "trainer": {"num_epochs": 1, "optimizer": "huggingface_adamw", "cuda_device": -1},
    }
    config.write_text(json.dumps(experiment))
    assert allennlp("train", config, "-s", run).status == 0

    (encoder / "model.safetensors").unlink()
    result = allennlp("predict", run / "model.tar.gz", data, "--use-dataset-reader")
    prediction = json.loads(result.out)
    assert prediction["document"] == sentences[0] + sentences[1]
    assert "clusters" in prediction

    weights = torch.load(run / "best.th")
    del weights["_mention_scorer._module.weight"]
    torch.save(weights, run / "best.th")
    with pytest.raises(RuntimeError, match=r"Missing keys: \['_mention_scorer"):
        load_archive(run)
