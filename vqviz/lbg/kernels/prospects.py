"""For escape.py: what each codeword is worth, and what each cell would gain from a second one."""

import numpy as np

from vqviz.lbg.distance import Array, distance
from vqviz.lbg.kernels.compiler import inlined, kernel, unsigned
from vqviz.lbg.kernels.sorting import whole_rows
from vqviz.lbg.kernels.threads import SharedLoop
from vqviz.lbg.partition import Partition

AXIS_STEPS = 2  # of the power method


def worths(partition: Partition) -> tuple[Array, Array]:
    """For each codeword: how much the distortion would rise without it, and its neighbour."""
    vectors, labels, codebook = partition.vectors, partition.labels, partition.codebook.codewords
    rivals, spacings = whole_rows(codebook, np.arange(len(codebook)))
    table = np.ascontiguousarray(rivals), np.sqrt(spacings, order="C")
    rises = partition.errors.copy()
    SharedLoop(vectors.size * 16).share(
        lambda a, b: _rises(vectors[a:b], labels[a:b], codebook, *table, rises[a:b]), len(vectors)
    )
    return np.bincount(labels, rises, len(codebook)) / len(vectors), rivals[:, 1]


@kernel
def _rises(
    vectors: Array, labels: Array, codebook: Array, rivals: Array, apart: Array, errors: Array
) -> None:
    """Replace each error by how much farther the vector's second nearest codeword is."""
    for i in range(len(vectors)):
        own, second, reach = unsigned(labels[i]), np.inf, np.inf
        for rank in range(1, len(codebook)):
            if apart[own, rank] > reach:  # the triangle inequality
                break
            error = distance(vectors[i], codebook[rivals[own, rank]])
            if error < second:
                second, reach = error, np.sqrt(error) + np.sqrt(errors[i])
        errors[i] = second - errors[i]


def gains(partition: Partition, rng: np.random.RandomState) -> tuple[Array, Array]:
    """Cut each cell across its main axis: the fall in distortion, and the smaller part's centroid.

    The axis is found from a random one, so in a round cell each call cuts another way.
    """
    vectors, labels, codebook = partition.vectors, partition.labels, partition.codebook.codewords
    size, dimension = codebook.shape
    axes = rng.standard_normal(codebook.shape)
    for _ in range(AXIS_STEPS):
        turned = np.zeros(codebook.shape)
        _turn(vectors, labels, codebook, axes, turned)
        axes = turned / (np.abs(turned).max(axis=1, keepdims=True) + 1e-300)
    sums, counts = np.zeros((size, 2, dimension)), np.zeros((size, 2))
    _cut(vectors, labels, codebook, axes, sums, counts)
    means = sums / np.maximum(counts, 1)[:, :, None]
    weights = counts.prod(axis=1) / np.maximum(counts.sum(axis=1), 1) / len(vectors)
    smaller = means[np.arange(size), counts.argmin(axis=1)]
    return weights * ((means[:, 0] - means[:, 1]) ** 2).sum(axis=1), codebook + smaller


@kernel
def _turn(vectors: Array, labels: Array, codebook: Array, axes: Array, turned: Array) -> None:
    for i in range(len(vectors)):
        cell = unsigned(labels[i])
        along = _along(vectors[i], codebook[cell], axes[cell])
        for m in range(vectors.shape[1]):
            turned[cell, m] += along * (vectors[i, m] - codebook[cell, m])


@kernel
def _cut(
    vectors: Array, labels: Array, codebook: Array, axes: Array, sums: Array, counts: Array
) -> None:
    for i in range(len(vectors)):
        cell = unsigned(labels[i])
        side = unsigned(_along(vectors[i], codebook[cell], axes[cell]) > 0)
        counts[cell, side] += 1
        for m in range(vectors.shape[1]):
            sums[cell, side, m] += vectors[i, m] - codebook[cell, m]


@inlined
def _along(vector: Array, codeword: Array, axis: Array) -> float:
    total = 0.0
    for m in range(len(vector)):
        total += (vector[m] - codeword[m]) * axis[m]
    return total
