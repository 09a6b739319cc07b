import gzip
import io
import json
import os
import shutil
import subprocess
import sys
import warnings
from itertools import count
from pathlib import Path
from unittest.mock import patch

import pytest
import torch
from allennlp.common.checks import default_cuda_device
from allennlp.common.optional import OptionalModule
from allennlp.common.util import sanitize

PREDICTIONS = '{"text": "čaša"}\n{"text": "b"}\n{"text": "cc"}\n'


@pytest.mark.parametrize("reader", [[], ["--use-dataset-reader"]])
@pytest.mark.parametrize("size", [1, 2])
def test_predict_prints_only_predictions(allennlp, toy, size, reader):
    result = allennlp("predict", toy.archive, toy.data, "--batch-size", size, *reader)
    assert (result.status, result.out) == (0, PREDICTIONS)


@pytest.mark.parametrize("source", ["in.jsonl", "in.jsonl.gz", "-"])
def test_bom_crlf_and_blank_lines_change_nothing(allennlp, toy, tmp_path, monkeypatch, source):
    data = PREDICTIONS.replace("\n", "\r\n \r\n").encode("utf-8-sig")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), encoding="ascii"))
    Path("in.jsonl").write_bytes(data)
    Path("in.jsonl.gz").write_bytes(gzip.compress(data))
    result = allennlp("predict", toy.archive, source, "--output-file", "out", "--silent")
    assert (result.status, result.out) == (0, "")
    assert Path("out").read_bytes() == PREDICTIONS.encode()


@pytest.mark.parametrize("size", [1, 3])
@pytest.mark.parametrize(
    ("line", "reason"),
    [
        (b"{", "not valid JSON"),
        (b"[]", "expected a JSON object"),
        (b"{}", "missing key 'text'"),
        (b'{"text": ""}', "the text is empty"),
        (b'{"text": "\xe8"}', "'utf-8' codec"),
    ],
)
def test_bad_line_is_located_and_harms_no_output(allennlp, toy, tmp_path, line, reason, size):
    source, output = tmp_path / "in.jsonl", tmp_path / "out.jsonl"
    source.write_bytes(b'{"text": "a"}\n\n' + line + b'\n{"text": "b"}\n')
    output.write_text("old")
    result = allennlp("predict", toy.archive, source, "--output-file", output, "--batch-size", size)
    assert result.status == 1
    assert f"allennlp: error: {source}:3: {reason}" in result.err
    assert output.read_text() == "old"
    assert set(tmp_path.iterdir()) == {source, output}


def test_predict_does_not_replace_its_input(allennlp, toy):
    result = allennlp("predict", toy.archive, toy.data, "--output-file", toy.data)
    assert result.status == 1
    assert "would replace the input" in result.err


def test_sanitize_keeps_none():
    assert sanitize({"name": None}) == {"name": None}


def test_evaluate_prints_metrics_and_batch_size_replaces_a_sampler(allennlp, toy):
    sampler = {"data_loader": {"batch_sampler": {"type": "bucket", "batch_size": 3}}}
    result = allennlp(
        "evaluate", toy.archive, toy.data, "--batch-size", 1, "-o", json.dumps(sampler)
    )
    assert json.loads(result.out)["recall"] == 0.25


@pytest.mark.parametrize("command", ["predict", "evaluate"])
@pytest.mark.parametrize(("option", "device"), [([], 0), (["--cuda-device", "-1"], -1)])
def test_gpu_is_used_unless_declined(allennlp, toy, monkeypatch, command, option, device):
    def load_archive(*args, cuda_device, **kwargs):
        raise FileNotFoundError(f"on device {cuda_device}")

    monkeypatch.setattr(torch.cuda, "device_count", lambda: 1)
    monkeypatch.setattr(f"allennlp.commands.{command}.load_archive", load_archive)
    assert f"on device {device}" in allennlp(command, toy.archive, toy.data, *option).err


def test_cpu_is_used_without_a_gpu(monkeypatch):
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 0)
    assert default_cuda_device(None) == -1


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ('{"model.typo": 1}', "typo"),
        ('{"data_loader.batch_size": "two"}', "batch_size"),
        ('{"train_data_path": "missing.jsonl"}', "missing.jsonl"),
        ('{"modle.width": 1}', "modle.width"),
        ("{", "cannot read the overrides"),
    ],
)
def test_user_error_is_a_message(allennlp, toy, tmp_path, overrides, message):
    result = allennlp("train", toy.config, "-s", tmp_path, "-o", overrides)
    assert result.status == 1
    assert message in result.err.partition("allennlp: error: ")[2]
    assert "Traceback" not in result.err


def test_debug_shows_the_traceback(allennlp, toy, monkeypatch):
    monkeypatch.setenv("ALLENNLP_DEBUG", "1")
    with pytest.raises(FileNotFoundError):
        allennlp("predict", toy.archive, "missing.jsonl")


def test_recover_with_numpy_metrics(allennlp, toy, tmp_path):
    run = shutil.copytree(toy.run, tmp_path / "run")
    config = json.loads(toy.config.read_text())
    config["trainer"]["num_epochs"] += 1
    (run / "config.json").write_text(json.dumps(config))
    assert allennlp("train", run / "config.json", "-s", run, "--recover").status == 0
    assert json.loads((run / "metrics.json").read_text())["epoch"] == 2


@pytest.mark.parametrize("failing_save", [3, 4])
def test_recover_after_a_stop_inside_a_checkpoint(allennlp, toy, tmp_path, failing_save):
    calls, save = count(1), torch.save

    def save_until_stopped(state, path):
        if next(calls) == failing_save:
            Path(path).write_bytes(b"PK")
            raise SystemExit(137)
        save(state, path)

    with patch("torch.save", save_until_stopped):
        assert allennlp("train", toy.config, "-s", tmp_path).status == 137
    assert allennlp("train", toy.config, "-s", tmp_path, "--recover").status == 0
    assert json.loads((tmp_path / "metrics.json").read_text())["epoch"] == 1


def test_recover_after_a_stop_before_the_best_weights_were_kept(allennlp, toy, tmp_path):
    trainer = "allennlp.training.gradient_descent_trainer"
    with patch(f"{trainer}.hardlink_or_copy", side_effect=SystemExit(137)):
        assert allennlp("train", toy.config, "-s", tmp_path).status == 137
    first_epoch = (tmp_path / "model_state_e1_b0.th").read_bytes()
    assert allennlp("train", toy.config, "-s", tmp_path, "--recover").status == 0
    assert (tmp_path / "best.th").read_bytes() == first_epoch  # the toy never improves


def test_training_is_quiet(allennlp, toy, tmp_path):
    with warnings.catch_warnings():
        warnings.simplefilter("error", FutureWarning)
        warnings.simplefilter("error", DeprecationWarning)
        assert allennlp("train", toy.config, "-s", tmp_path).status == 0
    log = (tmp_path / "out.log").read_text()
    assert "Beginning training" in log
    for noise in ["projection.weight", "batch_size = 2", "Batch inputs"]:
        assert noise not in log


def test_build_vocab(allennlp, toy, tmp_path):
    assert allennlp("build-vocab", toy.config, tmp_path / "vocab.tar.gz").status == 0
    assert (tmp_path / "vocab.tar.gz").exists()


def test_missing_optional_package_is_named():
    with pytest.raises(ModuleNotFoundError, match="pip install absent-package") as caught:
        _ = OptionalModule("absent_package.part", "absent-package").anything
    assert caught.value.is_user_error


def test_real_process_needs_no_optional_package_and_no_utf8_locale(toy):
    optional = "boto3 cached_path datasets fairscale lmdb nltk sklearn spacy tensorboardX"
    optional += " torchvision wandb"
    script = (
        f"import sys; sys.modules.update(dict.fromkeys({optional.split()}))\n"
        "from allennlp.__main__ import run; run()"
    )
    command = [sys.executable, "-c", script, "predict", toy.archive, toy.data]
    result = subprocess.run(
        [*command, "--include-package", "toy_plugin"],
        cwd=Path(__file__).parent,
        env={**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"},
        capture_output=True,
        check=False,
    )
    assert result.stdout == PREDICTIONS.encode(), result.stderr
    assert b"could not be loaded" not in result.stderr
