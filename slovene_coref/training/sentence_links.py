"""The matrix that SCRb learns: which sentences of a document mention the same entity."""

import zlib

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from slovene_coref.document import Document
from slovene_coref.text.tokens import Tokens

# The key of `Document.extra`, and so of a JSON prediction, that holds a matrix of probabilities.
SENTENCE_LINKS = "sentence_links"

MAX_SENTENCES = 3000  # about 50,000 words, and nine million pairs


def check_sentences(batch: list[Tokens]) -> None:
    for tokens in batch:
        if (count := len(tokens.document.sentences)) > MAX_SENTENCES:
            reason = f"has {count:,} sentences, and SCRb takes {MAX_SENTENCES:,}: split it"
            raise tokens.document.error(reason)


def gold_links(document: Document) -> NDArray[np.bool_]:
    """Symmetric (sentences, sentences). On the diagonal, a link takes two mentions of a chain."""
    links = np.zeros((len(document.sentences),) * 2, dtype=bool)
    for chain in document.chains:
        places = [document.sentence_of(m.word_start) for m in chain.mentions if m.words]
        sentences, counts = np.unique(np.array(places, dtype=int), return_counts=True)
        links[np.ix_(sentences, sentences)] |= ~np.diag(counts == 1)
    return links


def noisy_links(document: Document, noise: float) -> NDArray[np.bool_]:
    """The gold links with this share of the pairs flipped: for one text, always the same pairs."""
    links = gold_links(document)
    random = np.random.default_rng(zlib.crc32(document.text.encode(errors="replace")))
    later, earlier = np.tril_indices(len(links))
    flipped = random.permutation(len(later))[: round(noise * len(later))]
    later, earlier = later[flipped], earlier[flipped]
    links[later, earlier] = links[earlier, later] = ~links[later, earlier]
    return links


def each_pair_once(matrix: Tensor) -> Tensor:
    later, earlier = torch.tril_indices(len(matrix), len(matrix), device=matrix.device)
    return matrix[later, earlier]


def link_loss(logits: Tensor, document: Document, positive_weight: float) -> Tensor:
    """The mean cross-entropy over pairs of sentences, in which a linked pair weighs more."""
    gold = logits.new_tensor(gold_links(document))
    return nn.functional.binary_cross_entropy_with_logits(
        each_pair_once(logits), each_pair_once(gold), pos_weight=logits.new_tensor(positive_weight)
    )
