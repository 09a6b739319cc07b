import torch
from torch import Tensor, nn

# Where each bucket after the first begins: 0, 1, 2, 3, 4, 5-7, 8-15, 16-31, 32-63 and the rest.
_BUCKET_STARTS = (1, 2, 3, 4, 5, 8, 16, 32, 64)


class DistanceEmbedding(nn.Embedding):
    """A vector for each of the ten distance buckets of Clark and Manning (2016)."""

    def __init__(self, width: int) -> None:
        super().__init__(len(_BUCKET_STARTS) + 1, width)

    def forward(self, distances: Tensor) -> Tensor:
        starts = distances.new_tensor(_BUCKET_STARTS)
        return super().forward(torch.bucketize(distances, starts, right=True))
