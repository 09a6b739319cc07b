"""The names of devices, as torch spells them."""

import re

from slovene_coref.errors import InputError

_DEVICE = re.compile(r"cpu|cuda(?::(?P<index>[0-9]+))?")


def gpu_index(device: str) -> int | None:
    """The number of the GPU that `device` names, or None for the CPU."""
    if not (match := _DEVICE.fullmatch(device)):
        raise InputError(f"a device is cpu, cuda or cuda:N, not {device!r}")
    return None if device == "cpu" else int(match["index"] or 0)
