from collections.abc import Callable
from itertools import chain
from pathlib import Path
from typing import ClassVar
from zlib import crc32

import numpy as np
import torch
from allennlp.data import Vocabulary
from allennlp.modules import TokenEmbedder
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from slovene_coref.errors import InputError
from slovene_coref.token_embedders.assets import asset_folder, local_path
from slovene_coref.token_embedders.word_indexer import NAMESPACE, words_of
from slovene_coref.token_embedders.word_vectors import WordVectors, read_fasttext, read_word2vec


class StaticVectors(TokenEmbedder):
    """A word is its pretrained vector, plus what training has changed in it.

    The whole table goes into the archive, but only changes to the rows that the corpus uses are
    parameters. So a step is cheap, and an unseen word keeps its pretrained vector.

    # Parameters

    vectors : A file or URL, plain, gzipped or zipped.
    embedding_dim : The width that you expect. Defaults to the file's.
    reduce : Bring wider vectors down to `embedding_dim`, by PCA.
    trainable : Tune the vectors, or keep them frozen.
    lowercase : Look words up in lower case.
    """

    read: ClassVar[Callable[[Path, str], WordVectors]]

    def __init__(
        self,
        vocab: Vocabulary,
        vectors: str,
        embedding_dim: int | None = None,
        reduce: bool = False,
        trainable: bool = True,
        lowercase: bool = True,
        serialization_dir: str | None = None,
    ) -> None:
        super().__init__()
        with asset_folder(serialization_dir, f"{vectors} {embedding_dim or ''}") as folder:
            if folder and (folder / "index.json").exists():
                self.vectors = WordVectors.load(folder)
            else:
                self.vectors = self._read(vectors, embedding_dim, reduce)
                if folder:
                    self.vectors.save(folder)
        self.lowercase = lowercase
        self._spread = float(self.vectors.table[:10_000].std())

        words = vocab.get_token_to_index_vocabulary(NAMESPACE) if trainable else ()
        rows = sorted({row for word in words for row in self._rows_of(word)})
        self._change_of = {row: index for index, row in enumerate(rows, start=1)}
        # Row 0 stays zero, for all that the corpus does not use.
        zeros = torch.zeros(1 + len(rows), self.vectors.width)
        self.changes = nn.Parameter(zeros, requires_grad=trainable)

    def get_output_dim(self) -> int:
        return self.vectors.width

    def forward(self, utf8: Tensor, mask: Tensor) -> Tensor:
        documents = [words_of(row) for row in utf8]
        place_of = {word: place for place, word in enumerate(dict.fromkeys(chain(*documents)))}
        vectors = self._embed(list(place_of)) if place_of else self.changes[:0]
        rows = [vectors[[place_of[word] for word in words]] for words in documents]
        # Shape: (batch, tokens, width)
        return pad_sequence(rows, batch_first=True)

    def _embed(self, words: list[str]) -> Tensor:
        bags = [self._rows_of(word) for word in words]
        # Shape: (words, width)
        pretrained = self.changes.new_tensor(np.stack([*map(self._pretrained, bags)]))
        rows = [self._change_of.get(row, 0) for row in chain(*bags)]
        sizes = torch.tensor([*map(len, bags)], device=pretrained.device)
        changes = nn.functional.embedding_bag(
            sizes.new_tensor(rows), self.changes, sizes.cumsum(0) - sizes, mode="sum", padding_idx=0
        )
        return pretrained + changes / sizes[:, None]

    def _rows_of(self, word: str) -> list[int]:
        """A word with no vector gets a negative row, which stands for a random one of its own."""
        word = word.lower() if self.lowercase else word
        return self.vectors.rows_of(word) or [-1 - crc32(word.encode())]

    def _pretrained(self, rows: list[int]) -> np.ndarray:
        if rows[0] >= 0:
            return self.vectors.table[rows].mean(axis=0)
        # The legacy generator is the one whose numbers NumPy promises never to change.
        return np.random.RandomState(-1 - rows[0]).normal(0, self._spread, self.vectors.width)

    def _read(self, location: str, width: int | None, reduce: bool) -> WordVectors:
        vectors = type(self).read(local_path(location), location)
        if width in (None, vectors.width):
            return vectors
        if width and reduce and width < vectors.width:
            return vectors.reduced(width)
        remedy = (
            "'reduce' to true" if width and width < vectors.width else "'vectors' to wider ones"
        )
        raise InputError(
            f"these vectors have {vectors.width} dimensions, not {width}: "
            f"set 'embedding_dim' to {vectors.width}, or {remedy}",
            location,
        )


@TokenEmbedder.register("word2vec")
class Word2Vec(StaticVectors):
    """Reads word2vec's text format and, from a file named .bin, its binary one."""

    read = read_word2vec


@TokenEmbedder.register("fasttext")
class FastText(StaticVectors):
    """Reads Facebook's .bin. Any word has a vector from its subwords, which are tuned too."""

    read = read_fasttext
