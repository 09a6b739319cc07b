import json
import shutil

import numpy as np
import onnx
import pytest

from slovene_coref import InputError, Resolver
from slovene_coref.export.exporter import export
from slovene_coref.formats.registry import read_documents


def test_the_export_gives_the_archive_s_chains(exported_model, linker_archive):
    stories = list(read_documents(["fixtures/stories.jsonl"]))
    exported = Resolver.load(exported_model).resolve_many(stories)
    original = Resolver.load(linker_archive).resolve_many(stories)
    for ours, theirs in zip(exported, original, strict=True):
        assert ours.chains
        assert [(c.mentions, c.type) for c in ours.chains] == [
            (c.mentions, c.type) for c in theirs.chains
        ]


def test_weights_have_seven_bits_and_no_local_paths(exported_model):
    path = exported_model / "encoder.onnx"
    weights = map(onnx.numpy_helper.to_array, onnx.load(path).graph.initializer)
    matrices = [w.astype(int) for w in weights if w.dtype == np.int8 and w.ndim == 2]
    assert len(matrices) >= 12
    assert max(np.abs(matrix).max() for matrix in matrices) <= 64
    assert b"site-packages" not in path.read_bytes()


def test_only_detect_and_link_is_exported(ranker_archive, tmp_path):
    with pytest.raises(InputError, match="only a detect_and_link"):
        export(ranker_archive, tmp_path / "model")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("model.json", json.dumps({"format_version": 2}), "version 2 needs a newer"),
        ("model.json", "{", "model.json"),
        ("encoder.onnx", "junk", "encoder.onnx: cannot load"),
        ("tokenizer.json", "junk", "tokenizer.json: cannot load"),
    ],
)
def test_a_damaged_folder_is_named(exported_model, tmp_path, name, content, message):
    folder = shutil.copytree(exported_model, tmp_path / "copy")
    (folder / name).write_text(content)
    with pytest.raises(InputError, match=message):
        Resolver.load(folder)
