"""A cap on the size of a file fails a write halfway, as a full disk does."""

import shutil

import pytest

resource = pytest.importorskip("resource")


@pytest.fixture
def fails_to_write(run_module):
    def fails_to_write(*arguments, room):
        def cap():
            resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

        result = run_module("slovene_coref.cli", *arguments, preexec_fn=cap)
        assert result.returncode == 1
        assert "File too large" in result.stderr.splitlines()[-1]
        assert "Traceback" not in result.stderr

    return fails_to_write


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize("output", ["1.conllu", ""])
def test_a_conversion_leaves_the_old_output(fails_to_write, tmp_path, output):
    (tmp_path / "1.conllu").write_text("old")
    before = contents(tmp_path)
    options = ("--to", "corefud", "-o", f"{tmp_path}/{output}")
    fails_to_write("convert", "fixtures/senticoref", *options, room=1000)
    assert contents(tmp_path) == before


def test_an_export_leaves_the_old_model(fails_to_write, linker_archive, exported_model, tmp_path):
    folder = shutil.copytree(exported_model, tmp_path / "model")
    before = contents(tmp_path)
    fails_to_write("export", linker_archive, folder, room=20_000)
    assert contents(tmp_path) == before
