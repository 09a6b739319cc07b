import gzip
import shutil
import zipfile
from pathlib import Path

import numpy as np
import pytest
import torch
from allennlp.data import Vocabulary
from gensim.models import KeyedVectors
from gensim.models.fasttext import load_facebook_vectors

from slovene_coref.errors import InputError
from slovene_coref.predictors.archives import open_archive
from slovene_coref.token_embedders.static_vectors import FastText, Word2Vec

TEXT = "3 2\nana 1 2\nžupan 3 -4\nje 0.5 0\n"
FASTTEXT = "fixtures/vectors/fasttext.bin"


@pytest.fixture
def files(tmp_path):
    (tmp_path / "model.txt").write_text(TEXT, "utf-8")
    (tmp_path / "windows.vec").write_text(TEXT, "utf-8-sig", newline="\r\n")
    (tmp_path / "cased.txt").write_text(TEXT.replace("župan", "Z\u030cupan"), "utf-8")
    (tmp_path / "model.txt.gz").write_bytes(gzip.compress(TEXT.encode()))
    vectors = KeyedVectors.load_word2vec_format(tmp_path / "model.txt")
    vectors.save_word2vec_format(str(tmp_path / "model.bin"), binary=True)
    with zipfile.ZipFile(tmp_path / "67.zip", "w") as archive:
        archive.writestr("README", "Nordic Language Processing Laboratory " * 9)
        archive.write(tmp_path / "model.txt", "model.txt")
    return tmp_path


@pytest.mark.parametrize(
    "name", ["model.txt", "windows.vec", "cased.txt", "model.txt.gz", "model.bin", "67.zip"]
)
def test_word2vec_as_published(files, name, embed_words):
    vectors, none = embed_words(Word2Vec(Vocabulary(), str(files / name)), ["Župan", "Ana"], [])
    assert vectors.tolist() == [[3, -4], [1, 2]]
    assert none.shape == (0, 2)


def test_an_unknown_word_has_a_steady_vector_of_its_own(files, embed_words):
    path = str(files / "model.txt")
    ((first, second),) = embed_words(Word2Vec(Vocabulary(), path), ["Kranj", "Celje"])
    ((again,),) = embed_words(Word2Vec(Vocabulary(), path), ["kranj"])
    assert torch.equal(first, again)
    assert not torch.equal(first, second)


def test_fasttext_agrees_with_gensim(tmp_path, embed_words):

    (tmp_path / "cc.bin.gz").write_bytes(gzip.compress(Path(FASTTEXT).read_bytes()))
    words = ["je", "nevidenim", "čudežev"]
    (vectors,) = embed_words(FastText(Vocabulary(), str(tmp_path / "cc.bin.gz")), words)
    assert vectors.detach().numpy() == pytest.approx(
        load_facebook_vectors(FASTTEXT)[words], abs=1e-6
    )


def test_reducing_keeps_the_direction_of_most_variance(tmp_path, embed_words):
    (path := tmp_path / "line.txt").write_text("3 2\na 3 4\nb -3 -4\nc 6 8\n")
    (vectors,) = embed_words(Word2Vec(Vocabulary(), str(path), 1, reduce=True), ["a", "b", "c"])
    assert (vectors / vectors[0].sign()).flatten().tolist() == pytest.approx([5, -5, 10])


@pytest.mark.parametrize(
    ("embedder", "name", "width", "message"),
    [
        (Word2Vec, "model.txt", 1, "2 dimensions, not 1: .* 'reduce'"),
        (Word2Vec, "model.txt", 3, "2 dimensions, not 3: .* wider"),
        (Word2Vec, "absent.txt", None, "no such file"),
        (FastText, "model.txt", None, "only the .bin file has subwords"),
        (FastText, "model.bin", None, "not vectors in fastText's"),
    ],
)
def test_the_wrong_file_gets_a_message(files, embedder, name, width, message):
    with pytest.raises(InputError, match=message):
        embedder(Vocabulary(), str(files / name), width)


@pytest.mark.parametrize("trainable", [True, False])
def test_an_archive_keeps_the_vectors_that_training_never_saw(
    train, tmp_path, embed_words, trainable
):
    (path := tmp_path / "vectors.txt").write_text(TEXT.replace("ana", "neviden"), "utf-8")
    key = "model.text_field_embedder.token_embedders.words"
    archive = train("word2vec", {f"{key}.vectors": str(path), f"{key}.trainable": trainable})
    path.unlink()
    embedder = open_archive(archive).model.text_field_embedder.token_embedder_words
    ((unseen, seen),) = embed_words(embedder, ["neviden", "je"])
    assert unseen.tolist() == [1, 2]
    assert (seen.tolist() != [0.5, 0]) == trainable


def test_an_archive_builds_words_from_subwords(train, tmp_path, embed_words):
    path = shutil.copy(FASTTEXT, tmp_path)
    key = "model.text_field_embedder.token_embedders.words"
    archive = train("fasttext", {f"{key}.vectors": path, f"{key}.trainable": False})
    (tmp_path / "fasttext.bin").unlink()
    embedder = open_archive(archive).model.text_field_embedder.token_embedder_words
    ((vector,),) = embed_words(embedder, ["nevidenim"])
    assert np.allclose(vector, load_facebook_vectors(FASTTEXT)["nevidenim"], atol=1e-6)
