"""Each limit of docs/formats.md, at it and just past it."""

import json
import zipfile

import pytest

from slovene_coref import InputError
from slovene_coref.formats import files, folders
from slovene_coref.formats.registry import read_documents
from slovene_coref.text import segmentation


def text_of_characters(folder, size):
    (folder / "a.txt").write_text("a" * size)


def text_of_words(folder, size):
    (folder / "a.txt").write_text("a " * size)


def json_of_words(folder, size):
    (folder / "a.jsonl").write_text(json.dumps({"sentences": [["a"] * size]}))


def conll_of_words(folder, size):
    rows = "a\t0\t0\ta\t-\n\n" * size
    (folder / "a.conll").write_text(f"#begin document (a);\n{rows}#end document\n")


def conllu_of_words(folder, size):
    (folder / "a.conllu").write_text(("1\ta" + "\t_" * 8 + "\n\n") * size)


def webanno_of_words(folder, size):
    rows = "".join(f"1-{i + 1}\t{2 * i}-{2 * i + 1}\ta\n" for i in range(size))
    (folder / "a.tsv").write_text(f"#FORMAT=WebAnno TSV 3.3\n\n#Text={'a ' * size}\n{rows}")


def tcf_of_words(folder, size):
    (folder / "a.tcf").write_text(f"<D-Spin><tokens>{'<token>a</token>' * size}</tokens></D-Spin>")


def line_of_characters(folder, size):
    (folder / "a.jsonl").write_text('{"text": "a"}'.ljust(size) + "\n")


def file_of_characters(folder, size):
    (folder / "a.json").write_text('{"text": "a", "entities": [[[0, 1]]]\n}'.ljust(size))


def zip_of_bytes(folder, size):
    with zipfile.ZipFile(folder / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.txt", " " * size)


def mentions_that_cover(folder, size):
    record = {"text": "a" * 20_000, "clusters": [[{"start": 0, "end": 20_000}]] * size}
    (folder / "a.jsonl").write_text(json.dumps(record))


def nested_brackets(folder, size):
    rows = f"a\t0\t0\t{'a' * 1000}\t{'(1)' * size}\n"
    (folder / "a.conll").write_text(f"#begin document (a);\n{rows}#end document\n")


@pytest.mark.parametrize(
    ("write", "limit"),
    [
        (text_of_characters, 10_000_000),
        (text_of_words, 50),
        (json_of_words, 50),
        (conll_of_words, 50),
        (conllu_of_words, 50),
        (webanno_of_words, 50),
        (tcf_of_words, 50),
        (line_of_characters, 100_000),
        (file_of_characters, 100_000),
        (zip_of_bytes, 1_000_000),
        (mentions_that_cover, 100),
        (nested_brackets, 1000),
    ],
)
def test_input_is_read_up_to_its_limit_and_refused_past_it(monkeypatch, tmp_path, write, limit):
    monkeypatch.setattr(segmentation, "MAX_WORDS", 50)
    monkeypatch.setattr(files, "MAX_RECORD", 100_000)
    monkeypatch.setattr(folders, "_SMALL_ZIP", 1_000_000)
    write(tmp_path, limit)
    (path,) = map(str, tmp_path.iterdir())
    assert len(list(read_documents([path]))) == 1
    write(tmp_path, limit + 1)
    with pytest.raises(InputError, match=r"may have|may cover|unpacks to") as error:
        list(read_documents([path]))
    assert error.value.source == path
