"""The model's own torch modules as ONNX graphs."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn

from slovene_coref.linking.features import PairFeatures
from slovene_coref.models.detect_and_link import DetectAndLink
from slovene_coref.runtime import model_folder
from slovene_coref.token_embedders.segmented_transformer import SegmentedTransformerEmbedder


class WindowEncoder(nn.Module):
    """From one window's pieces to its tokens' states and logits."""

    def __init__(self, model: DetectAndLink, embedder: SegmentedTransformerEmbedder) -> None:
        super().__init__()
        self.embedder = embedder
        self.projection = model.projection
        self.token_tagger = model.heads.token_tagger

    def forward(self, piece_ids: Tensor, owners: Tensor) -> tuple[Tensor, Tensor]:
        states = self.projection(self.embedder.embed_windows(piece_ids, owners))
        return states, self.token_tagger(states)


def write_graphs(
    model: DetectAndLink,
    embedder: SegmentedTransformerEmbedder,
    folder: Path,
    weights: model_folder.Weights = "int8",
) -> None:
    for module in model.modules():
        if hasattr(module, "precision"):
            module.precision = "float32"
    encoder = WindowEncoder(model, embedder)
    window = {"piece_ids": torch.full((1, 7), 5), "owners": torch.tensor([[0, 1, 1, 2, 3, 4, 0]])}
    states, _ = encoder(**window)
    spans = {"states": states, "spans": torch.tensor([[0, 1], [0, 3], [2, 4]])}
    vectors, _ = model.heads.span_scorer(**spans)
    pairs = {
        "vectors": vectors,
        "pairs": torch.tensor([[1, 0], [2, 1]]),
        "features": torch.zeros(2, PairFeatures.WIDTH),
    }
    save = _save_as_int8 if weights == "int8" else onnx.save
    with _quiet():
        save(_trace(encoder, window, 1), folder / model_folder.ENCODER)
        save(_trace(model.heads.span_scorer, spans, 0), folder / model_folder.SPAN_SCORER)
        save(_trace(model.heads.pair_scorer, pairs, 0), folder / model_folder.PAIR_SCORER)


def _trace(module: nn.Module, example: dict[str, Tensor], free_axis: int) -> onnx.ModelProto:
    program = torch.onnx.export(
        module.eval(),
        tuple(tensor.detach() for tensor in example.values()),
        input_names=list(example),
        dynamic_shapes=[{free_axis: torch.export.Dim.DYNAMIC} for _ in example],
        verbose=False,
    )
    return _bare(program.model_proto)


def _save_as_int8(graph: onnx.ModelProto, path: Path) -> None:
    with TemporaryDirectory() as scratch:
        full_precision = Path(scratch, path.name)
        onnx.save(graph, full_precision)
        del graph  # the quantiser loads a copy of its own
        quantize_dynamic(
            full_precision,
            path,
            op_types_to_quantize=["MatMul", "Gather"],
            weight_type=QuantType.QInt8,
            per_channel=True,
            reduce_range=True,  # 7-bit weights cannot saturate on CPUs without VNNI
        )


@contextmanager
def _quiet() -> Iterator[None]:
    """The exporter and the quantiser have much advice that does not apply."""
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(logging.NOTSET)


def _bare(model: onnx.ModelProto) -> onnx.ModelProto:
    """Drop the exporter's stack traces, which hold local paths, and its guesses of shapes."""
    del model.graph.value_info[:]
    for part in (model.graph, *model.graph.node, *model.graph.initializer):
        del part.metadata_props[:]
    return model
