"""Pretrained word vectors: read as published, and kept with a run in files that hold no code."""

import gzip
import json
import shutil
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self
from unicodedata import normalize
from zipfile import BadZipFile, ZipFile

import numpy as np
from numpy.typing import NDArray

from slovene_coref.errors import InputError

_SUFFIXES = (".txt", ".vec", ".bin")
_UNREADABLE = (
    ValueError, EOFError, AssertionError, NotImplementedError, struct.error, BadZipFile,
    gzip.BadGzipFile,
)  # fmt: skip
_WORDS_FOR_PCA = 100_000  # the commonest, as in fastText's own `reduce_model`


@dataclass(frozen=True)
class WordVectors:
    """`table` has a row for each word and then, for fastText, one for each bucket of n-grams."""

    words: dict[str, int]
    table: NDArray[np.float32]
    ngram_lengths: tuple[int, int] = (0, 0)

    @property
    def width(self) -> int:
        return self.table.shape[1]

    def rows_of(self, word: str) -> list[int]:
        """The rows whose mean is the word's vector."""
        from gensim.models.fasttext import ft_ngram_hashes

        rows = [self.words[word]] if word in self.words else []
        if buckets := len(self.table) - len(self.words):
            hashes = ft_ngram_hashes(word, *self.ngram_lengths, buckets)
            rows += [len(self.words) + bucket for bucket in hashes]
        elif not rows and _folded(word) in self._folded_words:
            rows = [self._folded_words[_folded(word)]]
        return rows

    @cached_property
    def _folded_words(self) -> dict[str, int]:
        """A file may have a word in another letter case only, or with its č decomposed."""
        return {_folded(word): row for word, row in reversed(self.words.items())}

    def reduced(self, width: int) -> Self:
        """Projected on the words' principal components."""
        sample = self.table[: min(len(self.words), _WORDS_FOR_PCA)]
        _, components = np.linalg.eigh(np.cov(sample, rowvar=False))
        return replace(self, table=self.table @ components[:, ::-1][:, :width].astype(np.float32))

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        np.save(folder / "table.npy", self.table)
        index = {"words": list(self.words), "ngram_lengths": self.ngram_lengths}
        (folder / "index.json").write_text(json.dumps(index))

    @classmethod
    def load(cls, folder: Path) -> Self:
        index = json.loads((folder / "index.json").read_text())
        words = {word: row for row, word in enumerate(index["words"])}
        return cls(words, np.load(folder / "table.npy"), tuple(index["ngram_lengths"]))


def _folded(word: str) -> str:
    return normalize("NFKC", word).lower()


def read_word2vec(path: Path, name: str) -> WordVectors:
    """word2vec's text format or, if `name` ends in .bin, its binary one."""
    from gensim.models import KeyedVectors

    with _unpacked(path, name, "word2vec's format") as (file, is_binary):
        vectors = KeyedVectors.load_word2vec_format(
            file, binary=is_binary, encoding="utf-8" if is_binary else "utf-8-sig",
            unicode_errors="replace",
        )  # fmt: skip
    # A word that the file repeats leaves an unused row at the end.
    return WordVectors(vectors.key_to_index, vectors.vectors[: len(vectors.key_to_index)])


def read_fasttext(path: Path, name: str) -> WordVectors:
    from gensim.models.fasttext import load_facebook_vectors

    with _unpacked(path, name, "fastText's .bin format") as (file, is_binary):
        if not is_binary:
            raise ValueError("only the .bin file has subwords; 'word2vec' reads a .vec file")
        vectors = load_facebook_vectors(file)
    table = np.concatenate([vectors.vectors_vocab, vectors.vectors_ngrams])
    return WordVectors(vectors.key_to_index, table, (vectors.min_n, vectors.max_n))


@contextmanager
def _unpacked(path: Path, name: str, format: str) -> Iterator[tuple[str, bool]]:
    """The plain file, and whether it is binary. A download has lost the suffixes of its `name`."""
    suffixes = Path(name.lower()).suffixes
    try:
        with TemporaryDirectory() as folder:
            if suffixes[-1:] == [".zip"]:
                path = _extract(path, folder)
                suffixes = path.suffixes
            elif suffixes[-1:] == [".gz"]:  # gensim misreads a gzipped fastText model
                with gzip.open(path) as packed, (path := Path(folder, "plain")).open("wb") as plain:
                    shutil.copyfileobj(packed, plain)
            yield str(path), ".bin" in suffixes
    except _UNREADABLE as error:
        raise InputError(f"these are not vectors in {format}: {error}", name) from None


def _extract(path: Path, folder: str) -> Path:
    with ZipFile(path) as archive:
        members = [member for member in archive.infolist() if member.filename.endswith(_SUFFIXES)]
        if not members:
            raise ValueError(f"the zip has no {', '.join(_SUFFIXES)} file")
        return Path(archive.extract(max(members, key=lambda member: member.file_size), folder))
