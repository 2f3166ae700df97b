"""The one distance: a sum of squared differences, in float64 and in component order."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from vqviz.lbg.kernels.compiler import inlined, kernel, soonest
from vqviz.lbg.kernels.threads import SharedLoop

Array = NDArray[Any]


@inlined
def distance(a: Array, b: Array) -> float:
    total = 0.0
    for component in range(len(a)):
        difference = a[component] - b[component]
        total += difference * difference
    return total


def all_distances(vectors: Array, codebook: Array) -> Array:
    """Vectors × codewords, for a few of each. Unlike `sum`, `cumsum` keeps to component order."""
    return np.cumsum((vectors[:, None] - codebook) ** 2, axis=2)[:, :, -1]


def errors_of(vectors: Array, codebook: Array, labels: Array) -> Array:
    """Each vector's distance to the codeword that it is labelled with."""
    errors, measure = np.empty(len(vectors)), soonest(_measure, vectors.size)
    SharedLoop(vectors.size).share(
        lambda a, b: measure(vectors[a:b], codebook, labels[a:b], errors[a:b]), len(vectors)
    )
    return errors


@kernel
def _measure(vectors: Array, codebook: Array, labels: Array, errors: Array) -> None:
    for index in range(len(vectors)):
        errors[index] = distance(vectors[index], codebook[labels[index]])


def cell_radii(labels: Array, errors: Array, size: int) -> Array:
    """The largest squared distance inside each of `size` cells; −1 for an empty one."""
    radii = np.full(size, -1.0)
    soonest(_widen, len(labels))(radii, labels, errors)
    return radii


@kernel
def _widen(radii: Array, labels: Array, errors: Array) -> None:
    for index in range(len(labels)):
        if errors[index] > radii[labels[index]]:
            radii[labels[index]] = errors[index]


def frozen(array: Array) -> Array:
    """Read-only, so that nothing can rewrite the record."""
    array.setflags(write=False)
    return array
