"""What holds for the predictions of every model."""

import json
import random
from pathlib import Path

import pytest
from allennlp.data import Batch

from slovene_coref import InputError
from slovene_coref.predictors.archives import open_archive
from slovene_coref.predictors.coref_predictor import CorefPredictor

TINY_INDEXER = {"type": "segmented_transformer", "model_name": "fixtures/encoders/xlmr"}


@pytest.fixture(scope="module", params=["ranker_archive", "linker_archive", "higher_order_archive"])
def predictor(request):
    return CorefPredictor.load(request.getfixturevalue(request.param))


def question(story):
    mentions = [mention for cluster in story["clusters"] for mention in cluster]
    return {"sentences": story["sentences"], "mentions": mentions}


def spans(clusters):
    return sorted([(m["word_start"], m["word_end"]) for m in cluster] for cluster in clusters)


def test_the_model_has_learnt_its_training_stories(predictor, stories):
    answers = predictor.predict_batch_json([question(story) for story in stories])
    right = [
        spans(a["clusters"]) == spans(s["clusters"]) for a, s in zip(answers, stories, strict=True)
    ]
    assert sum(right) >= 4


def test_nothing_about_the_gold_chains_reaches_a_prediction(predictor, stories):
    shuffle = random.Random(0).shuffle
    for story in stories:
        asked = question(story)
        expected = predictor.predict_json(asked)
        shuffle(asked["mentions"])
        assert predictor.predict_json(asked) == expected
        for gold in (story["clusters"], [asked["mentions"]], [[m] for m in asked["mentions"]]):
            assert predictor.predict_json(asked | {"clusters": gold}) == expected


def test_a_result_does_not_depend_on_the_batch(predictor, stories):
    questions = [question(story) for story in stories] + [{"text": "", "mentions": []}]
    assert predictor.predict_batch_json(questions) == list(map(predictor.predict_json, questions))


@pytest.mark.parametrize(
    ("text", "mentions"),
    [
        ("", []),
        ("Ana je tu.", []),
        ("Ana", [(0, 3)]),
        ("Šef NLB-ja 😀", [(0, 10), (4, 7), (11, 12)]),
    ],
)
def test_exactly_the_given_mentions_come_back(predictor, text, mentions):
    given = [{"start": start, "end": end} for start, end in mentions]
    answer = predictor.predict_json({"id": 7, "text": text, "mentions": given, "note": None})
    returned = [(m["start"], m["end"]) for cluster in answer["clusters"] for m in cluster]
    assert sorted(returned) == mentions
    assert (answer["id"], answer["text"], answer["note"]) == (7, text, None)


def train_step(predictor, record):
    instance = predictor._json_to_instance(record)
    predictor._dataset_reader.apply_token_indexers(instance)
    batch = Batch([instance])
    batch.index_instances(predictor._model.vocab)
    try:
        loss = predictor._model.train()(**batch.as_tensor_dict())["loss"]
    finally:
        predictor._model.eval()
    loss.backward()
    return loss


@pytest.mark.parametrize(
    ("text", "clusters"), [("", []), ("Dežuje.", []), ("Ana", [[{"start": 0, "end": 3}]])]
)
def test_tiny_documents_can_be_trained_on(predictor, text, clusters):
    assert train_step(predictor, {"text": text, "clusters": clusters}).isfinite()


def test_training_on_unannotated_text_is_an_error(predictor):
    with pytest.raises(InputError, match="'x' has no 'clusters'"):
        train_step(predictor, {"id": "x", "text": "Dežuje."})


def test_what_a_corpus_does_not_teach_is_not_guessed(train):
    corpus = "fixtures/stories.jsonl"  # it has no types, names or tags
    reader = {"type": "coref_jsonl", "token_indexers": {"transformer": TINY_INDEXER}}
    overrides = {"train_data_path": corpus, "validation_data_path": corpus}
    archive = train(
        "detect_and_link", overrides | {"dataset_reader": reader, "trainer.num_epochs": 2}
    )
    question = {"text": "Eva Mlakar spi.", "mentions": [{"start": 0, "end": 10}]}
    assert CorefPredictor.load(archive).predict_json(question)["entities"] == [
        {"name": "Eva Mlakar"}
    ]


def test_a_broken_archive_is_named():
    with pytest.raises(InputError, match=r"novica\.txt"):
        CorefPredictor.load(Path("fixtures/novica.txt"))


def test_a_ranker_asks_for_mentions(ranker_archive):
    with pytest.raises(InputError, match="give 'mentions'"):
        CorefPredictor.load(ranker_archive).predict_json({"text": "Ana je tu."})


def test_detect_and_link_reads_raw_text(linker_archive):
    text = "Eva Mlakar je zmagala v Planici. Trener jo je pohvalil. "
    text += "Mlakarjeva se bo v Planico vrnila marca."
    answer = CorefPredictor.load(linker_archive).predict_json({"text": text})
    clusters = [[mention["text"] for mention in cluster] for cluster in answer["clusters"]]
    assert clusters == [["Eva Mlakar", "jo", "Mlakarjeva"], ["Planici", "Planico"]]
    assert [entity["type"] for entity in answer["entities"]] == ["PER", "LOC"]


def test_singletons_can_be_left_out_unless_they_were_given(linker_archive, stories):
    def sizes(singletons, question):
        archive = open_archive(linker_archive, json.dumps({"model.singletons": singletons}))
        predictor = CorefPredictor(archive.model, archive.dataset_reader)
        return [len(cluster) for cluster in predictor.predict_json(question)["clusters"]]

    text = {"sentences": stories[0]["sentences"][:1]}
    assert 1 in (all_sizes := sizes(True, text))
    assert sizes(False, text) == [size for size in all_sizes if size > 1]
    assert sizes(False, text | {"mentions": [{"word_start": 0, "word_end": 1}]}) == [1]
