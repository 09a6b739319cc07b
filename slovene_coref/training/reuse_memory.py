import ctypes
import platform
from typing import Any

from allennlp.training import GradientDescentTrainer, TrainerCallback

_M_TRIM_THRESHOLD, _M_MMAP_MAX = -1, -4  # from malloc.h


@TrainerCallback.register("reuse_memory")
class ReuseMemory(TrainerCallback):
    """Makes glibc keep freed memory. Otherwise each step faults its large tensors in anew."""

    def on_start(self, trainer: GradientDescentTrainer, *args: Any, **kwargs: Any) -> None:
        super().on_start(trainer, *args, **kwargs)
        if platform.libc_ver()[0] == "glibc":
            libc = ctypes.CDLL(None)
            libc.mallopt(_M_MMAP_MAX, 0)
            libc.mallopt(_M_TRIM_THRESHOLD, 2**31 - 1)
