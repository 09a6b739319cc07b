"""`higher_order`, `scrb`, and the ways of combining them."""

import shutil

import pytest
import torch
from allennlp.common import Params
from allennlp.common.checks import ConfigurationError
from allennlp.common.testing import ModelTestCase
from allennlp.data import Batch, Vocabulary
from allennlp.models import Model

from slovene_coref import InputError
from slovene_coref.formats.jsonl import from_json
from slovene_coref.predictors.coref_predictor import CorefPredictor
from slovene_coref.training import sentence_links
from slovene_coref.training.sentence_links import gold_links

BRIEFLY = {"trainer.num_epochs": 1}
WORDS_AND_CHARACTERS = {
    "dataset_reader.token_indexers": {
        "words": {"type": "single_id"},
        "letters": {"type": "characters", "min_padding_length": 3},
    },
    "model.text_field_embedder.token_embedders": {
        "words": {"embedding_dim": 8},
        "letters": {
            "type": "character_encoding",
            "embedding": {"embedding_dim": 4, "vocab_namespace": "token_characters"},
            "encoder": {
                "type": "cnn",
                "embedding_dim": 4,
                "num_filters": 8,
                "ngram_filter_sizes": [3],
            },
        },
    },
    "model.context_size": 4,
}
FUSED = {"model.scrb": {"type": "joint", "hidden_size": 8, "fused_size": 4, "product": True}}
ORACLE = {"model.scrb": {"type": "oracle", "noise": 0.1}}


def feature_mode(archive):
    return {"model.scrb": {"type": "feature", "archive": str(archive)}}


@pytest.fixture(scope="module")
def scrb_archive(train):
    return train("scrb")


@pytest.fixture(scope="module")
def scrb(scrb_archive):
    return CorefPredictor.load(scrb_archive)


@pytest.fixture(scope="module")
def trained(higher_order_archive):
    return CorefPredictor.load(higher_order_archive)


@pytest.fixture(scope="module")
def oracle(train):
    return CorefPredictor.load(train("higher_order_scrb", BRIEFLY | ORACLE))


@pytest.fixture(scope="module", params=["plain", "characters", "joint", "fused", "feature"])
def predictor(request, train, tmp_path_factory):
    if request.param == "plain":
        return request.getfixturevalue("trained")
    if request.param == "feature":
        # The run's own archive must do without the one that it was given.
        source = tmp_path_factory.mktemp("source") / "scrb.tar.gz"
        shutil.copyfile(request.getfixturevalue("scrb_archive"), source)
        archive = train("higher_order_scrb", BRIEFLY | feature_mode(source))
        source.unlink()
        return CorefPredictor.load(archive)
    options = {"characters": WORDS_AND_CHARACTERS, "joint": {}, "fused": FUSED}[request.param]
    eager = {"model.singleton_threshold": 0.0}  # so that a barely trained model says something
    return CorefPredictor.load(train("higher_order_scrb", BRIEFLY | options | eager))


def spans(answer):
    return sorted([(m["word_start"], m["word_end"]) for m in c] for c in answer["clusters"])


def raw(story):
    return {"sentences": story["sentences"]}


def with_mentions(story):
    return raw(story) | {"mentions": [m for cluster in story["clusters"] for m in cluster]}


def loss_on(predictor, record):
    instance = predictor._json_to_instance(record)
    predictor._dataset_reader.apply_token_indexers(instance)
    batch = Batch([instance])
    batch.index_instances(predictor._model.vocab)
    return predictor._model(**batch.as_tensor_dict())["loss"]


@pytest.mark.usefixtures("plugin")
class TestModels(ModelTestCase):
    @pytest.mark.parametrize(
        ("name", "overrides"),
        [
            ("higher_order", {}),
            ("higher_order", {"model.mention_loss_weight": 0, "model.singletons": False}),
            ("scrb", {}),
            ("higher_order_scrb", {}),
            ("higher_order_scrb", FUSED),
            ("higher_order_scrb", ORACLE),
        ],
    )
    def test_train_save_and_load(self, name, overrides):
        self.ensure_model_can_train_save_and_load(
            f"fixtures/{name}/experiment.jsonnet",
            overrides=BRIEFLY | {"data_loader.shuffle": False} | overrides,
        )


@pytest.mark.parametrize("ask", [raw, with_mentions])
def test_one_model_learns_its_stories_with_and_without_mentions(trained, stories, ask):
    right = [spans(trained.predict_json(ask(story))) == spans(story) for story in stories]
    assert sum(right) >= 4


def test_singletons_can_be_left_out_but_not_given_ones(trained, stories, monkeypatch):
    found = spans(trained.predict_json(raw(stories[0])))
    given = trained.predict_json(with_mentions(stories[0]))
    assert min(map(len, found)) == 1
    monkeypatch.setattr(trained._model, "singleton_threshold", 1.0)
    assert spans(trained.predict_json(raw(stories[0]))) == [c for c in found if len(c) > 1]
    assert trained.predict_json(with_mentions(stories[0])) == given


def test_a_result_does_not_depend_on_the_batch(predictor, stories):
    questions = [*map(raw, stories[:3]), with_mentions(stories[3]), {"text": ""}, {"text": "Ana"}]
    assert predictor.predict_batch_json(questions) == list(map(predictor.predict_json, questions))


def test_the_gold_chains_do_not_reach_a_prediction(predictor, stories):
    for question in (raw(stories[0]), with_mentions(stories[0])):
        with_gold = question | {"clusters": stories[0]["clusters"]}
        assert predictor.predict_json(with_gold) == predictor.predict_json(question)


def test_advice_covers_a_sentence_without_tokens_and_stays_out_of_the_answer(predictor):
    given = [{"start": 0, "end": 19}, {"start": 21, "end": 24}, {"start": 26, "end": 27}]
    text = "a b c d e f g h i j. Ona\n\n😀\n\nAna"
    answer = predictor.predict_json({"text": text, "mentions": given, "note": 1})
    assert sum(map(len, answer["clusters"])) == 3
    assert (answer["note"], "sentence_links" in answer) == (1, False)


@pytest.mark.parametrize(
    ("text", "clusters"), [("", []), ("Dežuje.", []), ("Ana", [[{"start": 0, "end": 3}]])]
)
def test_tiny_documents_have_finite_gradients(predictor, text, clusters):
    loss = loss_on(predictor, {"text": text, "clusters": clusters})
    loss.backward()
    gradients = [p.grad for p in predictor._model.parameters() if p.grad is not None]
    assert all(value.isfinite().all() for value in (loss, *gradients))


@pytest.mark.parametrize("predictor", ["joint", "fused", "feature"], indirect=True)
def test_the_advice_moves_the_links(predictor, stories):
    before = predictor.predict_json(with_mentions(stories[0]))

    def shift(module, inputs, advice):
        return type(advice)(*(part if part is None else part + 3 for part in advice))

    with predictor._model.adviser.register_forward_hook(shift):
        assert predictor.predict_json(with_mentions(stories[0])) != before


def test_the_oracle_reads_the_answers_and_refuses_text_without_them(oracle, stories):
    question = with_mentions(stories[0])
    chained = oracle.predict_json(question | {"clusters": [question["mentions"]]})
    apart = oracle.predict_json(question | {"clusters": [[m] for m in question["mentions"]]})
    assert chained != apart
    for unannotated in (question, {"text": "Ana je tu."}):
        with pytest.raises(InputError, match="oracle model reads the answers"):
            oracle.predict_json(unannotated)


def test_scrb_learns_the_matrix(scrb, stories):
    scrb._model.get_metrics(reset=True)
    for story, answer in zip(stories, scrb.predict_batch_json(stories), strict=True):
        assert answer == scrb.predict_json(raw(story) | {"id": story["id"]})
        matrix = torch.tensor(answer["sentence_links"])
        assert matrix.equal(matrix.T)
        assert matrix.shape == gold_links(from_json(story)).shape
    assert scrb._model.get_metrics(reset=True)["f1"] > 0.9


@pytest.mark.parametrize(("text", "size"), [("", 0), ("Ana", 1)])
def test_scrb_reads_tiny_documents(scrb, text, size):
    assert len(scrb.predict_json({"text": text, "clusters": []})["sentence_links"]) == size


def test_scrb_draws_its_matrices(train):
    pytest.importorskip("matplotlib")
    callbacks = {"trainer.callbacks": [{"type": "draw_sentence_links", "documents": 1}]}
    run = train("scrb", BRIEFLY | callbacks).parent
    (image,) = (run / "sentence_links" / "epoch_0").iterdir()
    assert image.read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"mention_loss_weight": 0}, "'singletons' needs"),
        ({"inference_order": 0}, "must be positive"),
        ({"scrb": {"type": "oracle", "noise": 9}}, "between 0 and 1"),
        ({"scrb": {"type": "feature", "archive": "nowhere.tar.gz"}}, "nowhere.tar.gz"),
    ],
)
def test_bad_options_are_named(plugin, options, message):
    embedder = {"token_embedders": {"words": {"embedding_dim": 2}}}
    config = {"type": "higher_order_scrb", "text_field_embedder": embedder} | options
    with pytest.raises((ConfigurationError, InputError), match=message):
        Model.from_params(Params(config), vocab=Vocabulary())


def test_the_feature_mode_needs_a_scrb_archive(train):
    with pytest.raises(InputError, match="not 'higher_order'"):
        train("higher_order_scrb", feature_mode(train("higher_order", BRIEFLY)))


@pytest.mark.parametrize("model", ["scrb", "oracle"])
def test_sentences_are_taken_up_to_their_limit(request, monkeypatch, model):
    monkeypatch.setattr(sentence_links, "MAX_SENTENCES", 3)
    predict = request.getfixturevalue(model).predict_json
    assert len(predict({"sentences": [["Ana"]] * 3, "clusters": []})["sentences"]) == 3
    with pytest.raises(InputError, match="has 4 sentences, and SCRb takes 3"):
        predict({"sentences": [["Ana"]] * 4, "clusters": []})
