"""bf16 for the large matrix products, where the hardware has it."""

from copy import deepcopy
from functools import cache
from typing import Literal

import torch
from torch import nn

Precision = Literal["auto", "bf16", "float32"]


def autocast(device: torch.device, precision: Precision) -> torch.autocast:
    return torch.autocast(device.type, torch.bfloat16, enabled=_uses_bf16(device, precision))


class RoundedCopy:
    """A module's twin for inference, whose linear layers hold what autocast would round them to.

    Autocast rounds the weights anew in each call, which takes longer than a short text does.
    """

    def __init__(self, module: nn.Module) -> None:
        self._module = module
        self._linear = [
            weights
            for layer in module.modules()
            if isinstance(layer, nn.Linear)
            for weights in layer.parameters()
        ]
        self._twin: tuple[object, nn.Module] | None = None

    def forget(self) -> None:
        self._twin = None

    def get(self, device: torch.device, precision: Precision) -> nn.Module:
        """The twin where it gives the same result, and otherwise the module itself."""
        if self._module.training or torch.is_grad_enabled() or not _uses_bf16(device, precision):
            return self._module
        state = device, [weights._version for weights in self._linear]
        if self._twin is None or self._twin[0] != state:
            shared = {id(weights): weights for weights in self._module.parameters()}
            rounded = {id(w): nn.Parameter(w.bfloat16(), False) for w in self._linear}
            self._twin = state, deepcopy(self._module, shared | rounded)
        return self._twin[1]


def _uses_bf16(device: torch.device, precision: Precision) -> bool:
    return precision == "bf16" or (precision == "auto" and _has_bf16(device.type))


@cache
def _has_bf16(device_type: str) -> bool:
    """Emulated bf16 is slower than float32, so only the real instructions count."""
    if device_type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return device_type == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))
