import json

import pytest

from slovene_coref.cli.main import main


def test_two_workers_count_each_validation_document_once(run_module, fixtures, tmp_path, capsys):
    # Five stories and a document with nothing to learn, then three stories: two uneven shares.
    stories = (fixtures / "stories.jsonl").read_text("utf-8").splitlines(keepends=True)
    empty = '{"id": "none", "text": "Dežuje.", "clusters": []}\n'
    (train := tmp_path / "train.jsonl").write_text("".join(stories[:5]) + empty, "utf-8")
    (dev := tmp_path / "dev.jsonl").write_text("".join(stories[3:]), "utf-8")
    overrides = {
        "dataset_reader.type": "coref_jsonl",
        "train_data_path": str(train),
        "validation_data_path": str(dev),
        "data_loader.batch_size": 1,
        "trainer.num_epochs": 1,
        "distributed": {"cuda_devices": [-1, -1]},
    }
    run = run_module(
        *(
            "allennlp",
            "train",
            "fixtures/mention_ranker/experiment.jsonnet",
            "-s",
            tmp_path / "run",
        ),
        *("-o", json.dumps(overrides), "--include-package", "slovene_coref"),
        env={"GLOO_SOCKET_IFNAME": "lo", "OMP_NUM_THREADS": "1"},
        timeout=300,
    )
    assert run.returncode == 0, run.stderr
    metrics = json.loads((tmp_path / "run" / "metrics.json").read_text())

    model, response = str(tmp_path / "run" / "model.tar.gz"), str(tmp_path / "response.jsonl")
    assert main(["resolve", str(dev), "--given-mentions", "--model", model, "-o", response]) == 0
    assert main(["score", str(dev), response, "--json"]) == 0
    scores = json.loads(capsys.readouterr().out)
    assert metrics["validation_conll"] == pytest.approx(scores["conll"])
    assert metrics["validation_bcub"] == pytest.approx(scores["bcub"]["f1"])
