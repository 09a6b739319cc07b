"""Which sentences mention the same entity, as in Figure 2 of Le et al. (2019)."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from slovene_coref.errors import InputError
from slovene_coref.view.plots import new_figure


def draw_matrices(matrices: Mapping[str, ArrayLike], path: str | Path) -> None:
    """Square matrices side by side under their titles, from white for 0 to black for 1.

    The suffix of `path` chooses the kind of image.
    """
    figure = new_figure(Path(path), width=4.5 * len(matrices), height=4.5)
    from matplotlib.ticker import MaxNLocator

    (panels,) = figure.subplots(1, len(matrices), squeeze=False)
    for axes, (title, values) in zip(panels, matrices.items(), strict=True):
        matrix = np.asarray(values, dtype=float)
        if not matrix.size or matrix.shape != (len(matrix),) * 2:
            raise InputError(f"{title!r} is no square matrix of at least one sentence")
        edge = len(matrix) + 0.5  # sentences are counted from 1
        axes.imshow(matrix, cmap="Greys", vmin=0, vmax=1, extent=(0.5, edge, edge, 0.5))
        axes.set(title=title, xlabel="sentence", ylabel="sentence")
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    figure.savefig(path)
