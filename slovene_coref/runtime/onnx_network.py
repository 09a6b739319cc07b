"""The three graphs of an exported model, on ONNX Runtime."""

from pathlib import Path

import numpy as np
import onnxruntime

from slovene_coref.errors import InputError
from slovene_coref.linking.network import Floats, Integers
from slovene_coref.runtime import model_folder
from slovene_coref.text.windows import Window

_SLOW_FUSIONS = ["SkipLayerNormFusion"]  # on a CPU it is slower than the two steps that it joins


class OnnxNetwork:
    """Each call runs on its caller's thread alone, so callers can run many side by side."""

    def __init__(self, folder: Path) -> None:
        self._encoder = _session(folder / model_folder.ENCODER)
        self._span_scorer = _session(folder / model_folder.SPAN_SCORER)
        self._pair_scorer = _session(folder / model_folder.PAIR_SCORER)
        self.state_width, self.logit_width = (out.shape[1] for out in self._encoder.get_outputs())

    def encode(self, window: Window) -> tuple[Floats, Floats]:
        """The states and logits of a window's tokens.

        Dynamic quantisation scales a whole tensor at once, so a window must have the tensor to
        itself, or its neighbours in a batch would change its result. That also saves all padding.
        """
        piece_ids, owners = np.array(window, dtype=np.int64)[:, None]
        return self._encoder.run(None, {"piece_ids": piece_ids, "owners": owners})

    def score_spans(self, states: Floats, spans: Integers) -> tuple[Floats, Floats]:
        return self._span_scorer.run(None, {"states": states, "spans": spans})

    def score_pairs(self, vectors: Floats, pairs: Integers, features: Floats) -> Floats:
        inputs = {"vectors": vectors, "pairs": pairs, "features": features}
        return self._pair_scorer.run(None, inputs)[0]


def _session(path: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # it keeps a plan for each shape, and ours never repeat
    try:
        return onnxruntime.InferenceSession(
            path, options, providers=["CPUExecutionProvider"], disabled_optimizers=_SLOW_FUSIONS
        )
    except Exception as error:  # ONNX Runtime's errors share no narrower base
        raise InputError(f"cannot load this network: {error}", str(path)) from None
