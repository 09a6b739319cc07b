import io
import os
import shutil
import subprocess
import sys
import zipfile
from dataclasses import replace

import pytest

from slovene_coref import InputError
from slovene_coref.formats import folders
from slovene_coref.formats.registry import read_documents

SAMPLES = [
    "formats/sample.conllu",
    "formats/sample.conll",
    "formats/inception.tsv",
    "formats/rucoco.json",
    "senticoref/1.tsv",
    "coref149/story.3.tcf",
    "stories.jsonl",
]


@pytest.mark.parametrize("sample", SAMPLES)
@pytest.mark.parametrize(
    "save",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.rstrip("\n"),
        lambda text: text + "\n\n",
        lambda text: text.replace("\n", " \n"),
    ],
)
def test_the_way_a_file_is_saved_changes_nothing(read, fixtures, tmp_path, sample, save):
    clean = fixtures / sample
    saved = tmp_path / (clean.stem + clean.suffix.upper())
    saved.write_bytes(save(clean.read_text()).encode())
    assert read(tmp_path) == read(clean)


@pytest.mark.parametrize("sample", [*SAMPLES, "novica.txt"])
def test_standard_input_is_recognised_by_content(read, fixtures, monkeypatch, sample):
    data = io.BufferedReader(io.BytesIO((fixtures / sample).read_bytes()))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(data))
    piped, named = read("-"), read(fixtures / sample)
    assert [replace(d, id="") for d in piped] == [replace(d, id="") for d in named]


def test_a_pipe_is_read_as_it_fills(monkeypatch):
    reading, writing = os.pipe()
    os.set_blocking(reading, False)  # a read that would wait fails the test, and cannot hang it
    with open(reading) as stdin, open(writing, "w", buffering=1) as feed:  # noqa: PTH123
        monkeypatch.setattr(sys, "stdin", stdin)
        documents = read_documents([])
        for text in ("Ana.", "Bor."):
            feed.write(f'{{"text": "{text}"}}\n')
            assert next(documents).text == text


def test_a_txt_file_is_text_whatever_it_starts_with(read, tmp_path):
    (tmp_path / "a.txt").write_text('{"text": "Ana"}')
    assert read(tmp_path / "a.txt")[0].text == '{"text": "Ana"}'


def test_what_a_folder_skips_is_reported(read, samples, tmp_path, capsys):
    (tmp_path / "photo.png").write_bytes(b"\x89PNG\r\n\x00\xff")
    with pytest.raises(InputError, match="no file of a known format"):
        read(tmp_path)
    shutil.copy(samples / "sample.conllu", tmp_path)
    (tmp_path / "LICENSE.txt").write_text("Free to use.")
    assert [document.id for document in read(tmp_path)] == ["obisk"]
    message = capsys.readouterr().err
    assert "photo.png" in message and "LICENSE.txt" in message


def test_a_zip_is_read_in_place(read, tmp_path, capsys):
    (tmp_path / "in").mkdir()
    with zipfile.ZipFile(tmp_path / "in" / "a.zip", "w") as archive:
        archive.writestr("a.txt", "Ana.")
        archive.writestr("__MACOSX/._a.txt", b"\x00\x05\xff")
        archive.writestr("../outside.txt", "Bor.")
    assert [document.text for document in read(tmp_path / "in" / "a.zip")] == ["Bor.", "Ana."]
    assert [path.name for path in tmp_path.rglob("*")] == ["in", "a.zip"]
    assert not capsys.readouterr().err


def test_a_zip_that_grows_too_much_or_is_damaged_is_refused(read, tmp_path, monkeypatch):
    with zipfile.ZipFile(path := tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.txt", " " * 1_000_000)
    data = path.read_bytes()
    for damaged in (data[:-30], data[:50] + b"\xff" * 20 + data[70:]):
        (tmp_path / "b.zip").write_bytes(damaged)
        with pytest.raises(InputError, match="damaged"):
            read(tmp_path / "b.zip")
    monkeypatch.setattr(folders, "_SMALL_ZIP", 1000)
    with pytest.raises(InputError, match="unpacks to 1,000,000 bytes"):
        read(path)


def test_reading_starts_without_the_heavy_libraries():
    code = (
        "import sys, slovene_coref.formats.registry, slovene_coref.cli.options;"
        "print(*{'numpy', 'scipy', 'lxml', 'matplotlib'} & set(sys.modules))"
    )
    assert not subprocess.check_output([sys.executable, "-c", code]).strip()
