import pytest
import torch
from allennlp.data import Token, Vocabulary

from slovene_coref.token_embedders.word_indexer import WordIndexer


@pytest.fixture
def embed_words():
    """The vectors that an embedder of whole words gives to each of some documents."""

    def embed_words(embedder, *documents):
        indexer = WordIndexer()
        rows = [indexer.tokens_to_indices([*map(Token, d)], Vocabulary()) for d in documents]
        lengths = {key: max(len(row[key]) for row in rows) for key in rows[0]}
        padded = [indexer.as_padded_tensor_dict(row, lengths) for row in rows]
        batch = embedder(**{key: torch.stack([row[key] for row in padded]) for key in lengths})
        return [vectors[: len(words)] for vectors, words in zip(batch, documents, strict=True)]

    return embed_words
