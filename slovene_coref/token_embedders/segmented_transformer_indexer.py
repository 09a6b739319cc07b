from pathlib import Path
from typing import Any

from allennlp.data import Token, TokenIndexer, Vocabulary
from tokenizers import Tokenizer
from transformers import AutoTokenizer

from slovene_coref.text.windows import WindowCutter
from slovene_coref.token_embedders.assets import asset_folder, loading_encoder


@TokenIndexer.register("segmented_transformer")
class SegmentedTransformerIndexer(TokenIndexer):
    """Cuts a document of any length into windows of word pieces, never inside a word.

    # Parameters

    model_name : A Hugging Face name or folder.
    max_pieces : The size of a window, special pieces included.
    overlap : Pieces of context that a window shares with each neighbour; 0 for independent ones.
    """

    def __init__(
        self,
        model_name: str,
        max_pieces: int = 256,
        overlap: int = 0,
        serialization_dir: str | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        with asset_folder(serialization_dir, model_name) as folder:
            self.cutter = WindowCutter(_tokenizer(model_name, folder), max_pieces, overlap)

    def count_vocab_items(self, token: Token, counter: dict[str, dict[str, int]]) -> None:
        """The encoder brings its own vocabulary."""

    def tokens_to_indices(self, tokens: list[Token], vocabulary: Vocabulary) -> dict[str, Any]:
        windows = list(self.cutter.cut([token.text for token in tokens]))
        return {
            "piece_ids": [id for window in windows for id in window.piece_ids],
            "owners": [owner for window in windows for owner in window.owners],
            "window_lengths": [len(window.piece_ids) for window in windows],
            "mask": [True] * len(tokens),
        }

    def get_empty_token_list(self) -> dict[str, Any]:
        return self.tokens_to_indices([], Vocabulary.empty())


def _tokenizer(model_name: str, folder: Path | None) -> Tokenizer:
    if folder and (folder / "tokenizer.json").exists():
        return Tokenizer.from_file(str(folder / "tokenizer.json"))
    with loading_encoder(model_name):
        tokenizer = AutoTokenizer.from_pretrained(model_name, trust_remote_code=False)
    if folder:
        folder.mkdir(parents=True, exist_ok=True)
        tokenizer.backend_tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
    return tokenizer.backend_tokenizer
