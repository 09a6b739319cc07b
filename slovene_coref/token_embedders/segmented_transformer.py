from pathlib import Path

import torch
from allennlp.common.checks import ConfigurationError
from allennlp.modules import ScalarMix, TokenEmbedder
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence
from torch.utils.checkpoint import checkpoint
from transformers import AutoConfig, AutoModel, PreTrainedModel
from transformers.initialization import no_init_weights

from slovene_coref.modules.precision import Precision, RoundedCopy, autocast
from slovene_coref.token_embedders.assets import asset_folder, loading_encoder

_WINDOWS_AT_ONCE = 6


@TokenEmbedder.register("segmented_transformer")
class SegmentedTransformerEmbedder(TokenEmbedder):
    """Any Hugging Face encoder, run window by window. A token is the mean of its pieces.

    Each document is encoded on its own, so its vectors cannot depend on its batch.

    # Parameters

    model_name : A Hugging Face name or folder, the same as the indexer's.
    layers : Layers to mix with learned weights, counted from 1, with 0 for the embeddings.
        Defaults to the last layer alone. The layers above these are left out.
    train_parameters : Tune the encoder, or keep it frozen.
    train_piece_embeddings : Tune the table of word pieces too. It is half of a multilingual
        encoder's weights, and tuning it doubles the time of a step on a CPU.
    cache_vectors : Encode each training document once, and keep its vectors in memory. For a frozen
        encoder's last layer.
    dropout : Dropout inside the encoder, if not its own. Attention has none, for speed.
    precision : `"auto"` is bf16 where the hardware has it, and float32 elsewhere.
    """

    def __init__(
        self,
        model_name: str,
        layers: list[int] | None = None,
        train_parameters: bool = True,
        train_piece_embeddings: bool = False,
        cache_vectors: bool = False,
        dropout: float | None = None,
        precision: Precision = "auto",
        load_weights: bool = True,
        serialization_dir: str | None = None,
    ) -> None:
        super().__init__()
        with loading_encoder(model_name), asset_folder(serialization_dir, model_name) as folder:
            self.encoder = _encoder(model_name, layers, dropout, load_weights, folder)
        self.encoder.requires_grad_(train_parameters)
        self.encoder.get_input_embeddings().requires_grad_(
            train_parameters and train_piece_embeddings
        )
        if cache_vectors and (train_parameters or layers):
            raise ConfigurationError("'cache_vectors' needs a frozen encoder and no 'layers'")
        self._cache: dict[tuple[int, ...], Tensor] | None = {} if cache_vectors else None
        self.layers = layers
        self.mix = ScalarMix(len(layers)) if layers else None
        self.train_parameters = train_parameters
        self.precision = precision
        self._rounded = RoundedCopy(self.encoder)

    def get_output_dim(self) -> int:
        return self.encoder.config.hidden_size

    def train(self, mode: bool = True) -> "SegmentedTransformerEmbedder":
        super().train(mode)
        self.encoder.train(mode and self.train_parameters)  # a frozen encoder has no dropout
        if mode:
            self._rounded.forget()
        return self

    def forward(
        self, piece_ids: Tensor, owners: Tensor, window_lengths: Tensor, mask: Tensor
    ) -> Tensor:
        embed = self._cached if self.training and self._cache is not None else self._embed_document
        documents = map(embed, piece_ids, owners, window_lengths)
        # Shape: (batch, tokens, width)
        return pad_sequence(list(documents), batch_first=True)

    def embed_windows(
        self, piece_ids: Tensor, owners: Tensor, piece_mask: Tensor | None = None
    ) -> Tensor:
        """Takes (windows, pieces) and returns (tokens, width), the tokens of all the windows."""
        encoder = self._rounded.get(piece_ids.device, self.precision)
        with autocast(piece_ids.device, self.precision):
            output = encoder(piece_ids, piece_mask, output_hidden_states=bool(self.layers))
        # Shape: (windows, pieces, width)
        if self.layers and self.mix:
            pieces = self.mix([output.hidden_states[layer].float() for layer in self.layers])
        else:
            pieces = output.last_hidden_state.float()
        # Shape: (windows, tokens, pieces). A window has fewer tokens than pieces.
        numbers = torch.arange(1, owners.size(1), device=owners.device)
        owned = (owners[:, None, :] == numbers[:, None]).float()
        # Shape: (windows, tokens, 1)
        counts = owned.sum(dim=-1, keepdim=True)
        return (owned @ pieces / counts.clamp(min=1))[counts.squeeze(-1) > 0]

    def _cached(self, piece_ids: Tensor, owners: Tensor, window_lengths: Tensor) -> Tensor:
        assert self._cache is not None
        pieces = int(window_lengths.sum())
        if (key := (*piece_ids[:pieces].tolist(), *owners[:pieces].tolist())) not in self._cache:
            self._cache[key] = self._embed_document(piece_ids, owners, window_lengths)
        return self._cache[key]

    def _embed_document(self, piece_ids: Tensor, owners: Tensor, window_lengths: Tensor) -> Tensor:
        lengths = window_lengths[window_lengths > 0].tolist()
        if not lengths:
            return torch.zeros(0, self.get_output_dim(), device=piece_ids.device)
        self._check_window(max(lengths))
        cuts = sorted(range(len(lengths) - _WINDOWS_AT_ONCE, 0, -_WINDOWS_AT_ONCE))

        def windows(values: Tensor) -> tuple[Tensor, ...]:
            padded = pad_sequence(list(values[: sum(lengths)].split(lengths)), batch_first=True)
            return padded.tensor_split(cuts)

        *earlier, last = zip(
            *map(windows, (piece_ids, owners, torch.ones_like(owners))), strict=True
        )
        # The backward pass encodes the earlier groups again, so memory does not grow with length.
        vectors = [checkpoint(self.embed_windows, *group, use_reentrant=False) for group in earlier]
        return torch.cat([*vectors, self.embed_windows(*last)])

    def _check_window(self, length: int) -> None:
        positions = getattr(self.encoder.config, "max_position_embeddings", length)
        # RoBERTa and its kin number their positions from just after the padding index.
        reserved = getattr(getattr(self.encoder, "embeddings", None), "padding_idx", -1) + 1
        if length > positions - reserved:
            raise ConfigurationError(f"'max_pieces' is over the encoder's {positions - reserved}")


def _encoder(
    model_name: str,
    layers: list[int] | None,
    dropout: float | None,
    load_weights: bool,
    folder: Path | None,
) -> PreTrainedModel:
    saved = folder is not None and (folder / "config.json").exists()
    config = AutoConfig.from_pretrained(folder if saved else model_name, trust_remote_code=False)
    depth = config.num_hidden_layers
    if layers is not None and not (layers and all(0 <= layer <= depth for layer in layers)):
        raise ConfigurationError(f"'layers' must lie between 0 and {depth}, not {layers}")
    if layers and not saved:  # a saved config has the depth of the saved weights
        config.num_hidden_layers = max(*layers, 1)
    if folder and not saved:
        config.save_pretrained(folder)
    # The second of each pair is DistilBERT's name for it.
    config.update({"attention_probs_dropout_prob": 0.0, "attention_dropout": 0.0})
    if dropout is not None:
        config.update({"hidden_dropout_prob": dropout, "dropout": dropout})

    # At these window sizes plain attention trains faster on a CPU than the fused kernel.
    options = {"dtype": torch.float32, "attn_implementation": "eager", "trust_remote_code": False}
    if load_weights:
        encoder = AutoModel.from_pretrained(model_name, config=config, **options)
    else:
        with no_init_weights():  # an archive's weights are about to replace them all
            encoder = AutoModel.from_config(config, **options)
    if hasattr(encoder, "pooler"):
        encoder.pooler = None  # unused weights stall distributed training
    return encoder
