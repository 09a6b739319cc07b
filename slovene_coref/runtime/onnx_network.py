"""The three graphs of an exported model, on ONNX Runtime."""

import sys
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime

from slovene_coref.errors import InputError
from slovene_coref.linking.network import Floats, Integers
from slovene_coref.runtime import model_folder
from slovene_coref.text.windows import Window

_CPU, _CUDA = "CPUExecutionProvider", "CUDAExecutionProvider"
_SLOW_FUSIONS = ["SkipLayerNormFusion"]  # on a CPU it is slower than the two steps that it joins


class OnnxNetwork:
    """Each call runs on its caller's thread alone, so callers can run many side by side."""

    def __init__(self, folder: Path, gpu: int | None = None) -> None:
        load = _cpu_session if gpu is None else partial(_cuda_session, gpu=gpu)
        self._encoder = load(folder / model_folder.ENCODER)
        self._span_scorer = load(folder / model_folder.SPAN_SCORER)
        self._pair_scorer = load(folder / model_folder.PAIR_SCORER)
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


def _cpu_session(path: Path) -> onnxruntime.InferenceSession:
    return _session(path, providers=[_CPU], disabled_optimizers=_SLOW_FUSIONS)


def _cuda_session(path: Path, gpu: int) -> onnxruntime.InferenceSession:
    if _CUDA not in onnxruntime.get_available_providers():
        raise InputError(
            "this ONNX Runtime was built without CUDA. Run: "
            'pip uninstall onnxruntime && pip install "onnxruntime-gpu[cuda,cudnn]"'
        )
    cuda = {"device_id": gpu, "use_tf32": 0}  # TF32 would round to 10 bits, unlike the CPU
    with redirect_stdout(sys.stderr):  # ONNX Runtime prints its warnings where our data goes
        onnxruntime.preload_dlls()  # finds the CUDA libraries that pip installed
        session = _session(path, providers=[(_CUDA, cuda), _CPU])
    # Left alone, ONNX Runtime moves to the CPU when CUDA fails, at the start or later.
    if _CUDA not in session.get_providers():
        raise InputError(f"ONNX Runtime cannot use cuda:{gpu}: check the GPU, CUDA and cuDNN")
    session.disable_fallback()
    return session


def _session(path: Path, **settings: Any) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # it keeps a plan for each shape, and ours never repeat
    try:
        return onnxruntime.InferenceSession(path, options, **settings)
    except Exception as error:  # ONNX Runtime's errors share no narrower base
        raise InputError(f"cannot load this network: {error}", str(path)) from None
