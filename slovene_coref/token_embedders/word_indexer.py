"""For embedders that look words up themselves, and so must see the ones that training did not."""

from typing import Any

from allennlp.data import Token, TokenIndexer, Vocabulary
from torch import Tensor

NAMESPACE = "words"
_END = b"\xff"  # no UTF-8 text has this byte


@TokenIndexer.register("word2vec")
@TokenIndexer.register("fasttext")
@TokenIndexer.register("elmo_coref")
class WordIndexer(TokenIndexer):
    """Hands on the words as UTF-8, and lists those of the corpus in the vocabulary."""

    def count_vocab_items(self, token: Token, counter: dict[str, dict[str, int]]) -> None:
        counter[NAMESPACE][token.text] += 1

    def tokens_to_indices(self, tokens: list[Token], vocabulary: Vocabulary) -> dict[str, Any]:
        utf8 = b"".join(token.text.encode() + _END for token in tokens)
        return {"utf8": list(utf8), "mask": [True] * len(tokens)}

    def get_empty_token_list(self) -> dict[str, Any]:
        return self.tokens_to_indices([], Vocabulary.empty())


def words_of(utf8: Tensor) -> list[str]:
    """The words of one document's row."""
    *words, _padding = bytes(utf8.tolist()).split(_END)
    return [word.decode() for word in words]
