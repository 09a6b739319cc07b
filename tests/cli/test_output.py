import shutil

import pytest

from slovene_coref.cli.main import main


@pytest.mark.parametrize("output", ["out/1.conllu", "out/"])
def test_a_failed_run_leaves_the_old_output(fixtures, tmp_path, capsys, output):
    (tmp_path / "in.jsonl").write_text((fixtures / "stories.jsonl").read_text() + '{"text": ')
    (tmp_path / "out").mkdir()
    (old := tmp_path / "out" / "1.conllu").write_text("old")
    assert (
        main(["convert", f"{tmp_path}/in.jsonl", "--to", "corefud", "-o", f"{tmp_path}/{output}"])
        == 1
    )
    assert "in.jsonl:7" in capsys.readouterr().err
    assert (list(old.parent.iterdir()), old.read_text()) == ([old], "old")


@pytest.mark.parametrize("output", ["in/6.tsv", "in/"])
def test_an_input_is_never_replaced(fixtures, tmp_path, capsys, output):
    shutil.copytree(fixtures / "senticoref", tmp_path / "in")
    source = [f"{tmp_path}/in#test", "--split-file", "fixtures/senticoref_split.txt"]
    assert main(["convert", *source, "--to", "webanno", "-o", f"{tmp_path}/{output}"]) == 1
    assert "this is an input" in capsys.readouterr().err
    assert (tmp_path / "in" / "6.tsv").read_text() == (
        fixtures / "senticoref" / "6.tsv"
    ).read_text()


def test_a_replaced_file_keeps_its_permissions(tmp_path):
    (output := tmp_path / "out.json").touch(mode=0o600)
    assert main(["stats", "fixtures/stories.jsonl", "--json", "-o", str(output)]) == 0
    assert (output.stat().st_mode & 0o777, output.read_text()[:15]) == (0o600, '{"documents": 6')
