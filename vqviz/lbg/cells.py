"""Steps 2 and 9: centroids, and what to do with a cell that has no vectors."""

from typing import NamedTuple

import numpy as np

from vqviz.lbg.distance import Array, errors_of, frozen
from vqviz.lbg.machine import inlined, kernel


class Reseed(NamedTuple):
    """An empty cell's codeword was moved onto the farthest vector of the worst cell."""

    codeword: int
    vector: int
    donor: int


class Cells:
    """The sum and count of each cell's vectors, kept up to date as vectors change cell.

    A cell that keeps its vectors keeps its centroid bit for bit, so "fixed" needs no tolerance.
    """

    def __init__(self, vectors: Array, size: int) -> None:
        self.vectors = vectors
        self.labels = frozen(np.full(len(vectors), -1, np.int16))
        self.counts = np.zeros(size, np.int64)
        self._sums = np.zeros((2, size, vectors.shape[1]))  # rounded sums, and what they lost

    def assign(self, labels: Array) -> None:
        switched = (labels != self.labels).nonzero()[0]
        _transfer(self.vectors, switched, self.labels, labels, self._sums, self.counts)
        self.labels = labels

    @property
    def any_empty(self) -> bool:
        return bool(np.count_nonzero(self.counts) < len(self.counts))

    def update(self, codebook: Array) -> tuple[Array, Array, tuple[Reseed, ...]]:
        """The next codebook, which of its codewords are unchanged, and the re-seeded cells."""
        centroids, unchanged = np.empty(codebook.shape), np.empty(len(codebook), np.bool_)
        _centroids(self._sums, self.counts, codebook, centroids, unchanged)
        reseeds = self._reseed(centroids) if self.any_empty else ()
        return frozen(centroids), frozen(unchanged), reseeds

    def _reseed(self, codebook: Array) -> tuple[Reseed, ...]:
        labels = self.labels.copy()
        errors = errors_of(self.vectors, frozen(codebook.copy()), self.labels)
        distortions = np.bincount(labels, errors, len(codebook))
        reseeds = []
        for empty in np.flatnonzero(self.counts == 0).tolist():
            donor = distortions.argmax()
            members = np.flatnonzero(labels == donor)
            if not len(members):  # every vector already lies on its codeword
                break
            seed = int(members[errors[members].argmax()])
            codebook[empty] = self.vectors[seed]
            reseeds.append(Reseed(empty, seed, int(self.labels[seed])))
            # Reckon with what this seed will capture, so that the next one goes elsewhere.
            to_seed = ((self.vectors[members] - codebook[empty]) ** 2).sum(axis=1)
            captured = to_seed < errors[members]
            labels[members[captured]], errors[members[captured]] = empty, to_seed[captured]
            distortions[empty] = to_seed[captured].sum()
            distortions[donor] = errors[members[~captured]].sum()
        return tuple(reseeds)


@kernel
def _transfer(
    vectors: Array, switched: Array, old: Array, new: Array, sums: Array, counts: Array
) -> None:
    for index in switched:
        if old[index] >= 0:
            _accumulate(sums[0, old[index]], sums[1, old[index]], vectors[index], -1.0)
            counts[old[index]] -= 1
        _accumulate(sums[0, new[index]], sums[1, new[index]], vectors[index], 1.0)
        counts[new[index]] += 1


@inlined
def _accumulate(sums: Array, lost: Array, vector: Array, sign: float) -> None:
    """Knuth's two-sum: rounding errors are kept, so a vector that leaves takes all of it along."""
    for component in range(len(vector)):
        old, term = sums[component], sign * vector[component]
        sums[component] = new = old + term
        added = new - old
        lost[component] += (old - (new - added)) + (term - added)


@kernel
def _centroids(sums: Array, counts: Array, old: Array, new: Array, unchanged: Array) -> None:
    for cell in range(len(counts)):
        same = counts[cell] > 0
        for m in range(old.shape[1]):
            total = sums[0, cell, m] + sums[1, cell, m]
            new[cell, m] = total / counts[cell] if counts[cell] else old[cell, m]
            same &= new[cell, m] == old[cell, m]
        unchanged[cell] = same
