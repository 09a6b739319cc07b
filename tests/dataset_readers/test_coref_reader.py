import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from allennlp.common import Params, file_utils
from allennlp.data import DatasetReader

from slovene_coref import InputError
from slovene_coref.dataset_readers.combined import CombinedReader
from slovene_coref.dataset_readers.corpora import Coref149Reader, JsonlReader, SentiCorefReader

SPLIT = "fixtures/senticoref_split.txt"


def documents(reader, path):
    return [instance["tokens"].metadata.document for instance in reader.read(path)]


def ids(reader, path):
    return [document.id for document in documents(reader, path)]


@pytest.fixture
def published_zip(fixtures, tmp_path):
    shutil.copytree(fixtures / "senticoref", tmp_path / "unpacked" / "SentiCoref_1.0")
    (tmp_path / "unpacked" / "__MACOSX").mkdir()
    (tmp_path / "unpacked" / "__MACOSX" / "._1.tsv").write_bytes(b"\x00\x05\x16\x07\xff")
    return shutil.make_archive(tmp_path / "SentiCoref_1.0", "zip", tmp_path / "unpacked")


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setattr(file_utils, "CACHE_DIRECTORY", str(tmp_path / "cache"))
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_senticoref_keeps_sentences_types_and_sentiment():
    (document,) = documents(SentiCorefReader(), "fixtures/senticoref/1.tsv")
    mayor, town, *_ = document.chains
    assert [m.text for m in mayor.mentions] == [
        "Župan Kranja Janez Novak",
        "je dejal",
        "mu",
        "Novaka",
    ]
    assert (mayor.type, mayor.attributes) == ("PER", {"sentiment": "2 - Negativno"})
    assert (town.type, [m.text for m in town.mentions]) == ("LOC", ["Kranja", "Kranj"])
    assert len(document.sentences) == 4  # "dr ." ends none


def test_the_readers_agree_on_one_story():
    versions = [
        documents(SentiCorefReader(), "fixtures/senticoref/3.tsv")[0],
        documents(Coref149Reader(), "fixtures/coref149/story.3.tcf")[0],
        documents(JsonlReader(), "fixtures/stories.jsonl")[2],
    ]
    assert len({(v.text, v.sentences, tuple(c.mentions for c in v.chains)) for v in versions}) == 1


def test_splits_of_a_folder_and_a_zip(published_zip):
    reader = SentiCorefReader(split_file=SPLIT)
    for path in ("fixtures/senticoref", published_zip):
        assert ids(reader, path) == list("123456")
        splits = [ids(reader, f"{path}#{split}") for split in ("train", "dev", "test")]
        assert splits == [list("1234"), ["5"], ["6"]]


def test_a_config_downloads_its_corpus(published_zip, server, monkeypatch):
    config = "training_configs/senticoref_each_in_own.jsonnet"
    monkeypatch.delenv("SENTICOREF", raising=False)
    assert Params.from_file(config)["train_data_path"].endswith("1285/SentiCoref_1.0.zip#train")

    variables = {"SENTICOREF": f"{server}/SentiCoref_1.0.zip", "SENTICOREF_SPLIT": SPLIT}
    params = Params.from_file(config, ext_vars=variables)
    reader = DatasetReader.from_params(params["dataset_reader"])
    assert ids(reader, params["train_data_path"]) == list("1234")
    with pytest.raises(InputError, match=r"missing\.zip"):
        ids(reader, f"{server}/missing.zip#train")


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("fixtures/senticoref#test", "126 documents of the test split .* are missing"),
        ("fixtures/nowhere#dev", "fixtures/nowhere: no such file"),
        ("fixtures/coref149", r"no \.tsv file"),
    ],
)
def test_a_wrong_path_is_named(path, message):
    with pytest.raises(InputError, match=message):
        ids(SentiCorefReader(), path)


def test_two_corpora_as_one():
    reader = CombinedReader({"a": SentiCorefReader(split_file=SPLIT), "b": Coref149Reader()})
    paths = {"a": "fixtures/senticoref#dev", "b": "fixtures/coref149"}
    assert ids(reader, paths) == ["5", "story.3", "story.5", "story.6"]
