"""No test here needs a GPU: a float32 graph also runs on the CPU, and CUDA's absence is staged."""

import json
import os
import shutil
import subprocess
import sys

import onnx
import pytest

from slovene_coref import InputError, Resolver
from slovene_coref.cli.main import main
from slovene_coref.formats.registry import read_documents
from slovene_coref.runtime.onnx_network import onnxruntime  # with its telemetry off
from slovene_coref.runtime.resolver import BUNDLED_MODEL

CPU, CUDA = "CPUExecutionProvider", "CUDAExecutionProvider"


@pytest.fixture(scope="module")
def cuda_model(linker_archive, tmp_path_factory):
    folder = tmp_path_factory.mktemp("cuda") / "model"
    assert main(["export", str(linker_archive), str(folder), "--device", "cuda"]) == 0
    return folder


@pytest.fixture
def cuda_build(monkeypatch):
    """An ONNX Runtime that offers CUDA, and falls back to the CPU. It notes what was asked."""
    asked = []

    class Session(onnxruntime.InferenceSession):
        def __init__(self, path, options, providers):
            asked.append(providers)
            super().__init__(path, options, providers=[CPU])

    monkeypatch.setattr(onnxruntime, "get_available_providers", lambda: [CUDA, CPU])
    monkeypatch.setattr(onnxruntime, "preload_dlls", lambda: print("a warning"))
    monkeypatch.setattr(onnxruntime, "InferenceSession", Session)
    return asked


def test_an_export_for_cuda_is_not_quantised_and_agrees_with_torch(cuda_model, linker_archive):
    operators = {
        n.op_type for path in cuda_model.glob("*.onnx") for n in onnx.load(path).graph.node
    }
    assert not operators & {"DynamicQuantizeLinear", "MatMulInteger", "DequantizeLinear"}
    stories = list(read_documents(["fixtures/stories.jsonl"]))
    exported = Resolver.load(cuda_model, device="cpu").resolve_many(stories)
    original = Resolver.load(linker_archive, device="cpu").resolve_many(stories)
    for ours, theirs in zip(exported, original, strict=True):
        assert ours.chains
        assert [c.mentions for c in ours.chains] == [c.mentions for c in theirs.chains]


def test_a_folder_that_does_not_name_its_weights_is_int8_and_for_the_cpu(tmp_path):
    folder = shutil.copytree(BUNDLED_MODEL, tmp_path / "model")
    manifest = json.loads((folder / "model.json").read_text())
    manifest.pop("weights", None)
    (folder / "model.json").write_text(json.dumps(manifest))
    assert Resolver.load(folder).resolve("Janez Novak je župan Kranja.").chains
    with pytest.raises(InputError, match=r"int8 weights.*export --device cuda"):
        Resolver.load(folder, device="cuda")


def test_a_build_without_cuda_names_the_package(cuda_model, monkeypatch):
    monkeypatch.setattr(onnxruntime, "get_available_providers", lambda: [CPU])
    with pytest.raises(InputError, match="onnxruntime-gpu"):
        Resolver.load(cuda_model, device="cuda")


def test_falling_back_to_the_cpu_is_an_error(cuda_model, cuda_build, capsys):
    options = ["--model", str(cuda_model), "--device", "cuda:1"]
    assert main(["resolve", "fixtures/novica.txt", *options]) == 1
    output, message = capsys.readouterr()
    assert not output and "cannot use cuda:1" in message
    assert cuda_build == [[(CUDA, {"device_id": 1, "use_tf32": 0}), CPU]]


def test_an_archive_on_a_gpu_that_is_not_there(linker_archive):
    with pytest.raises(InputError, match="there is no cuda:99"):
        Resolver.load(linker_archive, device="cuda:99")


@pytest.mark.parametrize("device", ["gpu", "cuda:", "cuda:-1", "cpu:0"])
def test_an_unknown_device(device):
    with pytest.raises(InputError, match="cpu, cuda or cuda:N"):
        Resolver.load(device=device)


@pytest.mark.parametrize("package", ["runtime", "export"])
def test_telemetry_is_off_before_onnx_runtime_loads(package):
    code = f"""
import os, sys, slovene_coref.{package}
print(os.environ["ORT_DISABLE_TELEMETRY"], "onnxruntime" in sys.modules)
"""
    environment = {k: v for k, v in os.environ.items() if k != "ORT_DISABLE_TELEMETRY"}
    output = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    assert output.split() == ["1", "False"]
