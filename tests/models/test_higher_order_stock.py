"""With the same weights and options, `higher_order` scores as allennlp-models' `coref` does."""

import json

import pytest
import torch
from allennlp.commands.train import train_model
from allennlp.common import Params
from allennlp.data import Batch, Vocabulary
from allennlp.data.token_indexers import SingleIdTokenIndexer
from allennlp.models import Model

from slovene_coref.cli.main import main
from slovene_coref.formats.jsonl import from_json
from slovene_coref.modules import chunking
from slovene_coref.text.tokens import Tokens

stock_util = pytest.importorskip("allennlp_models.coref.util")

WIDTH, FEATURES, HIDDEN = 6, 3, 16
SIZES = {
    "feature_size": FEATURES,
    "max_span_width": 4,
    "spans_per_word": 0.6,
    "max_antecedents": 7,
    "text_field_embedder": {"token_embedders": {"t": {"embedding_dim": WIDTH}}},
}
AS_STOCK = {
    "allow_crossing": True,
    "mention_loss_weight": 0,
    "given_loss_weight": 0,
    "singletons": False,
    "precision": "float32",
}


def stock_config(order, context_size):
    span = 2 * (2 * context_size or WIDTH) + FEATURES + WIDTH
    layers = {"num_layers": 2, "hidden_dims": [HIDDEN, HIDDEN // 2], "activations": "relu"}
    lstm = {"type": "lstm", "input_size": WIDTH, "hidden_size": context_size, "bidirectional": True}
    return SIZES | {
        "type": "coref",
        "context_layer": lstm if context_size else {"type": "pass_through", "input_dim": WIDTH},
        "mention_feedforward": {"input_dim": span, **layers},
        "antecedent_feedforward": {"input_dim": 3 * span + FEATURES, **layers},
        "coarse_to_fine": True,
        "inference_order": order,
    }


def stock_model(vocab, order, context_size):
    config = Params(stock_config(order, context_size)).duplicate()
    model = Model.from_params(config, vocab=vocab).eval()
    for parameter in model.parameters():  # large enough for every part to move the scores
        torch.nn.init.normal_(parameter, std=0.4)
    return model


def our_weights(stock):
    """The stock model's weights under our names."""
    renamed = {
        "_text_field_embedder.": "text_field_embedder.",
        "_context_layer._module.": "span_encoder.context.lstm.",
        "_attentive_span_extractor._global_attention._module.": "span_encoder.attention.",
        "_endpoint_span_extractor._span_width_embedding.": "span_encoder.widths.",
        "_mention_feedforward._module._linear_layers.0.": "mention_scorer.from_span.",
        "_mention_feedforward._module._linear_layers.1.": "mention_scorer.hidden.2.",
        "_mention_scorer._module.": "mention_scorer.output.",
        "_coarse2fine_scorer.": "ranker.coarse_scorer.bilinear.",
        "_distance_embedding.": "ranker.distance.",
        "_antecedent_feedforward._module._linear_layers.0.": "ranker.pair_scorer.from_mention.",
        "_antecedent_feedforward._module._linear_layers.1.": "ranker.pair_scorer.hidden.2.",
        "_antecedent_scorer._module.": "ranker.pair_scorer.output.",
        "_span_updating_gated_sum.": "ranker.gate.",
    }
    weights = {
        new + name.removeprefix(old): value
        for name, value in stock.state_dict().items()
        for old, new in renamed.items()
        if name.startswith(old)
    }
    del weights["span_encoder.attention.bias"]  # a softmax ignores it
    span = len(weights["ranker.coarse_scorer.bilinear.bias"])
    for name in ("ranker.coarse_scorer.bilinear.weight", "ranker.coarse_scorer.bilinear.bias"):
        weights[name] = weights[name] * span**0.5
    weights["ranker.coarse_scorer.distance.weight"] = torch.zeros(10, 1)
    columns = weights["ranker.pair_scorer.from_mention.weight"].split(span, dim=-1)
    for part, value in zip(("mention", "antecedent", "product", "features"), columns, strict=True):
        weights[f"ranker.pair_scorer.from_{part}.weight"] = value
    return weights


@pytest.mark.parametrize(
    ("order", "context_size", "values_at_once"), [(1, 0, 1 << 22), (2, 0, 200), (3, 5, 1 << 22)]
)
def test_scores_loss_and_chains(order, context_size, values_at_once, plugin, fixtures, monkeypatch):
    monkeypatch.setattr(chunking, "_VALUES_AT_ONCE", values_at_once)
    torch.manual_seed(0)
    story = json.loads((fixtures / "stories.jsonl").read_text("utf-8").splitlines()[0])
    if context_size:  # the stock LSTM reads on across sentences
        story["sentences"] = [[word for sentence in story["sentences"] for word in sentence]]
    tokens = Tokens.of(from_json(story))
    # Numbered words leave no two spans with the same score, which each model would order its way.
    numbers = iter(range(len(tokens)))
    sentences = [[str(next(numbers)) for _ in sentence] for sentence in story["sentences"]]
    clusters = [[(m["word_start"], m["word_end"] - 1) for m in c] for c in story["clusters"]]
    instance = stock_util.make_coref_instance(
        sentences, {"t": SingleIdTokenIndexer()}, SIZES["max_span_width"], clusters
    )
    vocab, batch = Vocabulary.from_instances([instance]), Batch([instance])
    batch.index_instances(vocab)
    inputs = batch.as_tensor_dict()

    stock, rounds = stock_model(vocab, order, context_size), []
    score = stock._compute_coreference_scores
    stock._compute_coreference_scores = lambda *values: rounds.append(score(*values)) or rounds[-1]
    expected = stock.make_output_human_readable(stock(**inputs))

    options = {"inference_order": order, "context_size": context_size, "hidden_size": HIDDEN}
    config = Params({"type": "higher_order"} | SIZES | AS_STOCK | options).duplicate()
    model = Model.from_params(config, vocab=vocab).eval()
    model.load_state_dict(our_weights(stock))
    reading = model.read(model.embed(inputs["text"], [tokens])[0], tokens)
    spans, mention_scores, kept = model.detect(reading)
    antecedents, scores = model.rank(reading, spans[kept], mention_scores[kept])

    assert (spans[kept] - torch.tensor([0, 1])).tolist() == expected["top_spans"][0].tolist()
    ours = by_pair(antecedents, scores)
    assert len(ours) > 100
    assert ours == pytest.approx(
        by_pair(expected["antecedent_indices"][0], rounds[-1][0]), abs=1e-4
    )

    output = model(inputs["text"], [tokens])
    assert output["loss"].item() * len(tokens) == pytest.approx(expected["loss"].item(), rel=1e-5)
    chains = output["document"][0].chains
    found = [[(m.word_start, m.word_end - 1) for m in chain.mentions] for chain in chains]
    assert sorted(found) == sorted(map(sorted, expected["clusters"][0]))

    output["loss"].backward()
    expected["loss"].backward()
    torch.testing.assert_close(
        model.text_field_embedder.token_embedder_t.weight.grad * len(tokens),
        stock._text_field_embedder.token_embedder_t.weight.grad,
        atol=1e-4,
        rtol=1e-4,
    )


def by_pair(antecedents, scores):
    return {
        (span, antecedent): scores[span, 1 + column].item()
        for span, row in enumerate(antecedents.tolist())
        for column, antecedent in enumerate(row)
        if 0 <= antecedent < span
    }


def test_the_stock_model_trains_on_our_conll2012_output(plugin, tmp_path):
    corpus = tmp_path / "stories.gold_conll"
    assert main(["convert", "fixtures/senticoref", "--to", "conll2012", "-o", str(corpus)]) == 0
    experiment = {
        "dataset_reader": {
            "type": "coref",
            "max_span_width": SIZES["max_span_width"],
            "token_indexers": {"t": {"type": "single_id"}},
        },
        "train_data_path": str(corpus),
        "model": stock_config(order=2, context_size=0),
        "data_loader": {"batch_size": 1},
        "trainer": {"num_epochs": 1, "optimizer": "adam"},
    }
    train_model(Params(experiment).duplicate(), str(tmp_path / "run"))
    metrics = json.loads((tmp_path / "run" / "metrics.json").read_text())
    assert metrics["training_mention_recall"] > 0
