"""The best one-to-one pairing on a sparse graph, for chains in CEAF and for inexact mentions."""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components, min_weight_full_bipartite_matching

Pair = tuple[int, int]

_DENSE_CELLS = 10_000  # up to here a full matrix is quicker than setting up a sparse one


def best_pairs(weights: Mapping[Pair, float]) -> list[Pair]:
    """The pairs of greatest total weight that use no row or column twice. Weights are positive."""
    rows, columns = {row for row, _ in weights}, {column for _, column in weights}
    if len(rows) == len(columns) == len(weights):
        return list(weights)
    if len(rows) * len(columns) <= _DENSE_CELLS:
        return _solve(weights, sorted(rows), sorted(columns))
    parts = _components(weights)
    if len(parts) == 1:
        return _solve(weights, sorted(rows), sorted(columns))
    return [pair for part in parts for pair in best_pairs(part)]


def _components(weights: Mapping[Pair, float]) -> list[dict[Pair, float]]:
    rows, columns = np.array(list(weights)).T
    nodes, ends = np.unique(np.concatenate([2 * rows, 2 * columns + 1]), return_inverse=True)
    rows, columns = np.split(ends, 2)
    graph = coo_array((np.ones(len(rows)), (rows, columns)), shape=(len(nodes), len(nodes)))
    _, labels = connected_components(graph, directed=False)
    parts: dict[int, dict[Pair, float]] = defaultdict(dict)
    for label, (pair, weight) in zip(labels[rows].tolist(), weights.items(), strict=True):
        parts[label][pair] = weight
    return list(parts.values())


def _solve(weights: Mapping[Pair, float], rows: list[int], columns: list[int]) -> list[Pair]:
    row_index = {row: index for index, row in enumerate(rows)}
    column_index = {column: index for index, column in enumerate(columns)}
    height, width = len(rows), len(columns)
    if height * width <= _DENSE_CELLS:
        matrix = np.zeros((height, width))
        for (row, column), weight in weights.items():
            matrix[row_index[row], column_index[column]] = weight
        chosen = linear_sum_assignment(-matrix)
    else:
        # Every row gets a column of its own with no weight, so that a full matching exists.
        # The solver takes 0 for "no edge", so all weights are raised by 1.
        cells = [(row_index[row], column_index[column]) for row, column in weights]
        cells += [(row, width + row) for row in range(height)]
        raised = np.concatenate([list(weights.values()), np.zeros(height)]) + 1
        graph = coo_array((raised, tuple(np.array(cells, dtype=np.int32).T))).tocsr()
        chosen = min_weight_full_bipartite_matching(graph, maximize=True)
    indices = zip(chosen[0].tolist(), chosen[1].tolist(), strict=True)
    pairs = ((rows[row], columns[column]) for row, column in indices if column < width)
    return [pair for pair in pairs if pair in weights]
