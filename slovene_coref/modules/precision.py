"""bf16 for the large matrix products, where the hardware has it."""

from functools import cache
from typing import Literal

import torch

Precision = Literal["auto", "bf16", "float32"]


def autocast(device: torch.device, precision: Precision) -> torch.autocast:
    enabled = precision == "bf16" or (precision == "auto" and _has_bf16(device.type))
    return torch.autocast(device.type, torch.bfloat16, enabled=enabled)


@cache
def _has_bf16(device_type: str) -> bool:
    """Emulated bf16 is slower than float32, so only the real instructions count."""
    if device_type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return device_type == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))
