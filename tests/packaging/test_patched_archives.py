import io
import json
import shutil
import tarfile
import tempfile
from pathlib import Path

import pytest
import torch
from allennlp.common import Params, cached_transformers
from allennlp.common.checks import ConfigurationError
from allennlp.data import DatasetReader
from allennlp.models.archival import archive_model, load_archive


@pytest.fixture
def run(toy, tmp_path):
    return shutil.copytree(toy.run, tmp_path / "run")


def edit_config(run, section, **changes):
    config = json.loads((run / "config.json").read_text())
    config[section].update(changes)
    (run / "config.json").write_text(json.dumps(config))


def test_assets_reach_the_reader_and_the_model(toy):
    archive = load_archive(toy.archive)
    assert archive.model.asset == "model"
    assert archive.dataset_reader.asset == archive.validation_dataset_reader.asset == "reader"


def test_pretrained_weights_are_skipped_even_if_the_config_asked_for_them(run):
    assert load_archive(run).model.load_weights is False
    edit_config(run, "model", load_weights=True)
    assert load_archive(run).model.load_weights is False


def test_archive_stores_its_weights_uncompressed(toy):
    assert b"torch._utils" in toy.archive.read_bytes()


def test_failed_archiving_leaves_the_old_archive_and_nothing_else(run):
    shutil.rmtree(run / "vocabulary")
    archive, files = (run / "model.tar.gz").read_bytes(), set(run.iterdir())
    with pytest.raises(FileNotFoundError):
        archive_model(run)
    assert (run / "model.tar.gz").read_bytes() == archive
    assert set(run.iterdir()) == files


def test_weights_hold_only_tensors(run):
    torch.save({"projection.weight": Path("x")}, run / "best.th")
    with pytest.raises(Exception, match="Weights only load failed"):
        load_archive(run)


def test_member_outside_the_folder_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with tarfile.open(tmp_path / "model.tar.gz", "w:gz") as archive:
        archive.addfile(tarfile.TarInfo("../outside"), io.BytesIO())
    with pytest.raises(ConfigurationError, match="outside"):
        load_archive(tmp_path / "model.tar.gz")
    assert [path.name for path in tmp_path.iterdir()] == ["model.tar.gz"]


@pytest.mark.parametrize("length", [0, 5, 600])
def test_truncated_archive_is_a_user_error(toy, tmp_path, length):
    (tmp_path / "model.tar.gz").write_bytes(toy.archive.read_bytes()[:length])
    with pytest.raises(ConfigurationError, match="cannot unpack"):
        load_archive(tmp_path / "model.tar.gz")


def test_remote_code_is_refused_at_any_depth(run):
    edit_config(run, "model", parts=[{"options": {"trust_remote_code": True}}])
    with pytest.raises(ConfigurationError, match="sets trust_remote_code"):
        load_archive(run)


def test_config_is_not_evaluated(run):
    (run / "config.json").write_text("local x = 1; " + (run / "config.json").read_text())
    with pytest.raises(ConfigurationError, match="is not JSON"):
        load_archive(run)


def test_overrides_still_apply(toy):
    archive = load_archive(toy.archive, overrides='{"dataset_reader.max_instances": 1 + 1}')
    assert archive.dataset_reader.max_instances == 2


@pytest.mark.parametrize("name", ["builtins.dict", "os.getcwd", "allennlp.__main__.run"])
def test_dotted_type_must_be_a_subclass(run, name):
    edit_config(run, "dataset_reader", type=name)
    with pytest.raises(ConfigurationError, match=r"not a subclass of DatasetReader|is a program"):
        load_archive(run)


def test_dotted_subclass_is_accepted():
    name = "allennlp.data.dataset_readers.SequenceTaggingDatasetReader"
    assert isinstance(DatasetReader.from_params(Params({"type": name})), DatasetReader)


def test_transformer_cache_keeps_variants_apart(tiny_bert):
    cached_transformers._clear_caches()
    random = cached_transformers.get(tiny_bert, False, load_weights=False)
    loaded = cached_transformers.get(tiny_bert, False)
    assert not torch.equal(random.pooler.dense.weight, loaded.pooler.dense.weight)
    assert cached_transformers.get(tiny_bert, False) is loaded
    changed = cached_transformers.get(tiny_bert, False, hidden_dropout_prob=0.5)
    assert changed.config.hidden_dropout_prob == 0.5
