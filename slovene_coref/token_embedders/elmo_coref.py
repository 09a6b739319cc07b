import shutil
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch
from allennlp.modules import TokenEmbedder
from allennlp.modules.elmo import Elmo, batch_to_ids
from allennlp.modules.seq2seq_encoders import LstmSeq2SeqEncoder
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from slovene_coref.errors import InputError
from slovene_coref.text.sentences import find_sentences
from slovene_coref.token_embedders.assets import asset_folder, local_path
from slovene_coref.token_embedders.word_indexer import words_of

_WORD_BYTES = 48
_SEGMENTS_AT_ONCE = 32


@TokenEmbedder.register("elmo_coref")
class ElmoCoref(TokenEmbedder):
    """A learned mix of ELMo's three layers, then a BiLSTM, on each segment of a document alone.

    # Parameters

    model : A folder, or the file or URL of its tarball, with `options.json` and HDF5 weights.
    lstm_size : The BiLSTM's width in each direction.
    by_sentence : A segment is a sentence. Otherwise it is `max_words` words, wherever they end.
    max_words : The longest segment.
    trainable : Tune ELMo's own weights, or only the mix and the BiLSTM.
    """

    def __init__(
        self,
        model: str,
        lstm_size: int = 512,
        by_sentence: bool = True,
        max_words: int = 256,
        trainable: bool = True,
        dropout: float = 0.0,
        serialization_dir: str | None = None,
    ) -> None:
        super().__init__()
        with asset_folder(serialization_dir, model) as assets:
            self.elmo = _load(model, assets, requires_grad=trainable, dropout=dropout)
        # AllenNLP starts each batch from the last one's states, so equal inputs would differ.
        language_model = self.elmo._elmo_lstm._elmo_lstm
        language_model.stateful, language_model._update_states = False, _forget
        self.lstm = LstmSeq2SeqEncoder(self.elmo.get_output_dim(), lstm_size, bidirectional=True)
        self.by_sentence, self.max_words = by_sentence, max_words

    def get_output_dim(self) -> int:
        return self.lstm.get_output_dim()

    def forward(self, utf8: Tensor, mask: Tensor) -> Tensor:
        documents = [self._embed(words_of(row), utf8.device) for row in utf8]
        # Shape: (batch, tokens, width)
        return pad_sequence(documents, batch_first=True)

    def _embed(self, words: list[str], device: torch.device) -> Tensor:
        segments = [
            [*map(_within_reach, words[first : min(first + self.max_words, end)])]
            for start, end in (find_sentences(words) if self.by_sentence else [(0, len(words))])
            for first in range(start, end, self.max_words)
        ]
        vectors = [torch.zeros(0, self.get_output_dim(), device=device)]
        for first in range(0, len(segments), _SEGMENTS_AT_ONCE):
            output = self.elmo(batch_to_ids(segments[first : first + _SEGMENTS_AT_ONCE]).to(device))
            # Shape: (segments, words, ELMo's width)
            (mixed,), mask = output["elmo_representations"], output["mask"]
            vectors.append(self.lstm(mixed, mask)[mask])
        return torch.cat(vectors)


def _within_reach(word: str) -> str:
    """ELMo would cut a long word inside a letter and lose its ending. It gets both ends instead."""
    if len(utf8 := word.encode()) <= _WORD_BYTES:
        return word
    half = _WORD_BYTES // 2
    return utf8[:half].decode(errors="ignore") + utf8[-half:].decode(errors="ignore")


def _forget(*states: object) -> None:
    pass


def _load(model: str, assets: Path | None, **options: Any) -> Elmo:
    """A run keeps ELMo's two files among its assets, since AllenNLP builds ELMo from them."""
    source = assets if assets and assets.is_dir() else local_path(model)
    with TemporaryDirectory() as unpacked:
        if source.is_file() and tarfile.is_tarfile(source):
            with tarfile.open(source) as tarball:
                tarball.extractall(source := Path(unpacked), filter="data")
        files = [_find(pattern, source, model) for pattern in ("*options.json", "*.hdf5")]
        if assets and source != assets:
            assets.mkdir(parents=True)
            for file in files:
                shutil.copy(file, assets)
        return Elmo(*map(str, files), num_output_representations=1, **options)


def _find(pattern: str, folder: Path, model: str) -> Path:
    found = [path for path in folder.rglob(pattern) if not path.name.startswith("._")]
    if len(found) != 1:
        raise InputError(f"ELMo needs one file named {pattern}, not {len(found)}", model)
    return found[0]
