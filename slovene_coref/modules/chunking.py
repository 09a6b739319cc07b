"""Work on all spans or all pairs of a document, in memory that does not grow with its length."""

from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor
from torch.utils.checkpoint import checkpoint

# 16 MB in float32. The allocator reuses blocks of this size, and maps larger ones afresh.
_VALUES_AT_ONCE = 1 << 22


def in_chunks(function: Callable[..., Tensor], *inputs: Tensor, row_size: int) -> Tensor:
    """`function(*inputs)`, a few rows at a time. It works with `row_size` values for each row.

    Only the last chunk keeps its activations: the backward pass computes the others again.
    """
    rows = max(1, _VALUES_AT_ONCE // row_size)
    *earlier, last = zip(*(values.split(rows) for values in inputs), strict=True)
    forgetful = partial(checkpoint, function, use_reentrant=False)
    run = forgetful if torch.is_grad_enabled() else function
    return torch.cat([*(run(*chunk) for chunk in earlier), function(*last)])
