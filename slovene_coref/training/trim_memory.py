import ctypes
import platform
from typing import Any

from allennlp.training import TrainerCallback


@TrainerCallback.register("trim_memory")
class TrimMemory(TrainerCallback):
    """Hands freed memory back. Documents differ in size, so glibc's heap would grow and grow."""

    def __init__(self, serialization_dir: str, every_batches: int = 32) -> None:
        super().__init__(serialization_dir)
        self._libc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
        self._every_batches = every_batches
        self._batches = 0

    def on_batch(self, *args: Any, **kwargs: Any) -> None:
        self._batches += 1
        if self._libc and self._batches % self._every_batches == 0:
            self._libc.malloc_trim(0)
