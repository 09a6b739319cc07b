import json

import pytest

from slovene_coref.cli.main import main
from slovene_coref.experiments import runs
from slovene_coref.experiments.folds import DocumentId, FoldedConfig, deal

CONFIG = "fixtures/word2vec/experiment.jsonnet"
STORIES = set("123456")


def crossval(folder, *options):
    return main(["crossval", CONFIG, "-s", str(folder), "--folds", "3", *options])


def splits(folder):
    lines = (folder / "corpus_split.txt").read_text().split()
    return [set(filter(None, line.split(","))) for line in lines]


def test_folds_are_even_seeded_and_independent_of_order():
    ids = [DocumentId("", str(number)) for number in range(23)]
    folds = deal(ids, 10, seed=0)
    assert sorted(map(len, folds)) == [2] * 7 + [3] * 3
    assert sorted(id for fold in folds for id in fold) == sorted(ids)
    assert folds == deal(reversed(ids), 10, seed=0) != deal(ids, 10, seed=1)


def test_each_document_is_tested_once_and_a_rerun_fills_the_gap(tmp_path, capsys, monkeypatch):
    assert crossval(tmp_path, "--json") == 0
    report = json.loads(capsys.readouterr().out)
    scores = [fold["document"]["conll"] for fold in report["folds"]]
    assert report["document"]["conll"]["mean"] == pytest.approx(sum(scores) / 3)
    for number in (1, 2, 3):
        train, dev, test = splits(tmp_path / f"fold_{number}")
        assert (len(train), len(dev), len(test), train | dev | test) == (2, 2, 2, STORIES)

    assert main(["score", "fixtures/senticoref", str(tmp_path / "predictions.jsonl"),
                 "--average", "document", "--json"]) == 0  # fmt: skip
    assert json.loads(capsys.readouterr().out)["conll"] == pytest.approx(sum(scores) / 3)

    (tmp_path / "fold_2" / "result.json").unlink()
    trained, train = [], runs.train
    monkeypatch.setattr(runs, "train", lambda *run: trained.append(run[1]) or train(*run))
    assert crossval(tmp_path, "--json") == 0
    assert trained == [tmp_path / "fold_2" / "run"]
    assert json.loads(capsys.readouterr().out) == report

    assert crossval(tmp_path, "--seed", "1") == 1
    assert "holds something else" in capsys.readouterr().err


def test_inner_folds_choose_without_the_test_documents(tmp_path, capsys):
    untrained, trained = '{"trainer.optimizer.lr": 0}', '{"trainer.num_epochs": 4}'
    options = ["--inner-folds", "2", "--candidate", untrained, "--candidate", trained]
    assert crossval(tmp_path, "--folds", "2", "--json", *options) == 0
    for number, fold in enumerate(json.loads(capsys.readouterr().out)["folds"], start=1):
        folder = tmp_path / f"fold_{number}"
        train, dev, test = splits(folder)
        assert (train | test, dev) == (STORIES, set())
        losses = [0, 0]
        for inner in folder.glob("candidate_*"):
            assert set().union(*splits(inner)) == train
            metrics = json.loads((inner / "result.json").read_text())
            losses[int(inner.name.split("_")[1])] += metrics["best_validation_loss"]
        assert fold["candidate"] == losses.index(min(losses))


def test_of_two_corpora_only_the_target_is_folded(tmp_path):
    variables = {"SENTICOREF": "big", "COREF149": "fixtures/coref149", "TARGET": "coref149"}
    folded = FoldedConfig(
        runs.read_config("training_configs/both_linear.jsonnet", variables=variables)
    )
    ids = folded.document_ids()
    assert {corpus for corpus, _ in ids} == {"coref149"}
    config, test_path = folded.on(tmp_path, *deal(ids, 3, seed=0))
    assert config["train_data_path"] == {
        "senticoref": "big#train",
        "coref149": "fixtures/coref149#train",
    }
    assert test_path == "fixtures/coref149#test"
