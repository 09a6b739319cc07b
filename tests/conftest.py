import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

ROOT = Path(__file__).parent.parent

os.environ["HF_HUB_OFFLINE"] = "1"
os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # some tests import ONNX Runtime before we do
_CACHE = TemporaryDirectory()
os.environ["ALLENNLP_CACHE_ROOT"] = _CACHE.name


@pytest.fixture(scope="session", autouse=True)
def _in_the_repository():
    """The fixtures' configs name their files from the root."""
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(ROOT)
        yield


@pytest.fixture(scope="session")
def fixtures():
    return ROOT / "fixtures"


@pytest.fixture(scope="session")
def real_data():
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the real corpora are not in ../shared/data")
    return folder


@pytest.fixture(scope="session")
def plugin():
    from allennlp.common.util import import_module_and_submodules

    import_module_and_submodules("slovene_coref")


@pytest.fixture(scope="session")
def train(plugin, fixtures, tmp_path_factory):
    """Train a fixture experiment in this process, and return its archive."""
    from allennlp.commands.train import train_model_from_file

    def train(name, overrides=None):
        folder = tmp_path_factory.mktemp(name)
        config = fixtures / name / "experiment.jsonnet"
        train_model_from_file(config, str(folder), overrides or "")
        return folder / "model.tar.gz"

    return train


@pytest.fixture(scope="session")
def ranker_archive(train):
    return train("mention_ranker")


@pytest.fixture(scope="session")
def linker_archive(train):
    return train("detect_and_link")


@pytest.fixture(scope="session")
def run_module():
    """Run `python -m MODULE ...` in a process of its own."""

    def run_module(module, *arguments, env=None, **options):
        environment = os.environ | {"PYTHONPATH": str(ROOT)} | (env or {})
        command = [sys.executable, "-m", module, *map(str, arguments)]
        return subprocess.run(
            command, capture_output=True, encoding="utf-8", env=environment, **options
        )

    return run_module


@pytest.fixture(scope="session")
def exported_model(linker_archive, tmp_path_factory):
    from slovene_coref.cli.main import main

    folder = tmp_path_factory.mktemp("exported") / "model"
    text = ("--vocabulary-text", "fixtures/stories.jsonl", "--vocabulary-size", "1000")
    assert main(["export", str(linker_archive), str(folder), *text]) == 0
    return folder


@pytest.fixture
def resolve(capsys):
    """Run `slovene-coref resolve`, and return its status, output and messages."""
    from slovene_coref.cli.main import main

    def resolve(*arguments):
        status = main(["resolve", *map(str, arguments)])
        return status, *capsys.readouterr()

    return resolve
