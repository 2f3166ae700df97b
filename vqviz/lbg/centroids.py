"""Steps 2 and 9: centroids, and what to do with a cell that has no vectors."""

from typing import NamedTuple

import numpy as np

from vqviz.lbg.distance import Array, errors_of, frozen
from vqviz.lbg.kernels.sums import RunningSums


class Reseed(NamedTuple):
    """An empty cell's codeword was moved onto the farthest vector of the worst cell."""

    codeword: int
    vector: int
    donor: int


class Cells(RunningSums):
    """The vectors in their cells: `assign` them, and then `update` the codebook."""

    @property
    def any_empty(self) -> bool:
        return bool(np.count_nonzero(self.counts) < len(self.counts))

    def update(self, codebook: Array) -> tuple[Array, Array, tuple[Reseed, ...]]:
        """The next codebook, which of its codewords are unchanged, and the re-seeded cells."""
        centroids, unchanged = self.centroids(codebook)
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
