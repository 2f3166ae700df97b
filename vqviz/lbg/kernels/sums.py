"""Each cell's sum, kept up to date as vectors come and go, with no rounding left behind.

A cell that keeps its vectors keeps its centroid bit for bit, so "fixed" needs no tolerance.
"""

from copy import copy
from typing import Self

import numpy as np

from vqviz.lbg.distance import Array, frozen
from vqviz.lbg.kernels.compiler import inlined, kernel, soonest
from vqviz.lbg.kernels.lanes import prefetch


class RunningSums:
    def __init__(self, vectors: Array, size: int) -> None:
        self.vectors = vectors
        self.labels = _nowhere(len(vectors))
        self.counts = np.zeros(size, np.int64)
        # For each cell: rounded sums, what rounding lost, and the most that it has ever lost.
        self._sums = np.zeros((size, 3, vectors.shape[1]))
        self._spoilt = np.zeros(size, np.bool_)

    def copy(self) -> Self:
        other = copy(self)
        other.counts, other._sums = self.counts.copy(), self._sums.copy()
        return other

    def assign(self, labels: Array) -> Array:
        """Put the vectors in these cells. Returns the indices of those that had to move."""
        switched = (labels != self.labels).nonzero()[0]
        totals = self._sums, self.counts, self._spoilt
        transfer = soonest(_transfer, 10 * self.vectors.size)
        if transfer(self.vectors, switched, self.labels, labels, *totals):
            members = self._spoilt[labels].nonzero()[0]
            self._sums[self._spoilt] = self.counts[self._spoilt] = 0
            self._spoilt[:] = False
            transfer(self.vectors, members, _nowhere(len(labels)), labels, *totals)
        self.labels = labels
        return switched

    def centroids(self, codebook: Array) -> tuple[Array, Array]:
        """Each cell's mean, and whether its codeword is that. An empty cell's codeword stays."""
        centroids, unchanged = np.empty(codebook.shape), np.empty(len(codebook), np.bool_)
        soonest(_centroids, 10 * codebook.size)(
            self._sums, self.counts, codebook, centroids, unchanged
        )
        return centroids, unchanged


def _nowhere(count: int) -> Array:
    return frozen(np.full(count, -1, np.int16))


@kernel
def _transfer(
    vectors: Array,
    switched: Array,
    old: Array,
    new: Array,
    sums: Array,
    counts: Array,
    spoilt: Array,
) -> bool:
    """Returns whether a cell must be summed afresh: huge vectors, such as a no-data value, have
    left it, and what they cost in rounding would show in the sum of the rest."""
    any_spoilt, dimension = False, vectors.shape[1]
    for place, index in enumerate(switched):
        soon = switched[min(place + 12, len(switched) - 1)]  # in a large set, far from the cache
        for m in range(0, dimension + 7, 8):  # each cache line of it
            prefetch(vectors, soon * dimension + m)
        if old[index] >= 0:
            counts[old[index]] -= 1
            if _accumulate(sums[old[index]], vectors[index], -1.0):
                spoilt[old[index]] = any_spoilt = True
        _accumulate(sums[new[index]], vectors[index], 1.0)
        counts[new[index]] += 1
    return any_spoilt


@inlined
def _accumulate(cell: Array, vector: Array, sign: float) -> bool:
    """Knuth's two-sum: rounding errors are kept, so a vector that leaves takes all of it along."""
    sums, lost, most_lost, swamped = cell[0], cell[1], cell[2], False
    for m in range(len(vector)):
        old, term = sums[m], sign * vector[m]
        sums[m] = new = old + term
        added = new - old
        lost[m] += (old - (new - added)) + (term - added)
        most_lost[m] = max(most_lost[m], abs(lost[m]))
        swamped |= most_lost[m] > 1e-3 * abs(new + lost[m])
    return swamped


@inlined
def _mean(total: float, lost: float, count: int) -> float:
    """Corrected for the division's own rounding, so that equal vectors have themselves as mean."""
    mean = (total + lost) / count
    head = mean * (2**27 + 1)
    head -= head - mean  # Dekker's split: each half times the count is exact
    return mean + (total - head * count - (mean - head) * count + lost) / count


@kernel
def _centroids(sums: Array, counts: Array, old: Array, new: Array, unchanged: Array) -> None:
    for cell in range(len(counts)):
        count = counts[cell]
        same = count > 0
        for m in range(old.shape[1]):
            new[cell, m] = (
                _mean(sums[cell, 0, m], sums[cell, 1, m], count) if count else old[cell, m]
            )
            same &= new[cell, m] == old[cell, m]
        unchanged[cell] = same
