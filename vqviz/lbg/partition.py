"""What goes into a pass and what comes out of it."""

from typing import NamedTuple

import numpy as np

from vqviz.lbg.distance import Array, errors_of, frozen
from vqviz.lbg.rules import Rules


class Codebook(NamedTuple):
    """Codewords, with what a search needs to know of their past."""

    codewords: Array  # size × dimension
    fixed: Array  # for each, whether it is known not to have moved since the last pass
    parents: Array  # for each, the codeword of the last pass that it is, or was split from

    @classmethod
    def new(cls, codewords: Array, parents: Array | None = None) -> "Codebook":
        """With nothing fixed yet."""
        size = len(codewords)
        parents = np.arange(size) if parents is None else parents
        return cls(frozen(codewords), frozen(np.zeros(size, np.bool_)), frozen(parents))

    @property
    def size(self) -> int:
        return len(self.codewords)


class Before(NamedTuple):
    """Where the last pass left the vectors. Before the first, they are all in cell 0."""

    codebook: Array
    labels: Array
    errors: Array

    @classmethod
    def measure(cls, vectors: Array, codebook: Array, labels: Array | None = None) -> "Before":
        labels = frozen(np.zeros(len(vectors), np.int16) if labels is None else labels)
        return cls(codebook, labels, errors_of(vectors, codebook, labels))


class Partition:
    """The cell that a search found for every vector. Errors are measured only if needed."""

    def __init__(self, vectors: Array, codebook: Codebook, rules: Rules, labels: Array) -> None:
        self.vectors, self.codebook, self.rules = vectors, codebook, rules
        self.labels = frozen(labels)  # int16, one for each vector
        self.switched = labels[:0]  # the vectors whose label is new
        self.tally: Array | None = None  # see Ledger; method="fast" keeps none
        self.known_errors: Array | None = None
        self.known_distortion: float | None = None

    @property
    def errors(self) -> Array:
        if self.known_errors is None:
            self.known_errors = errors_of(self.vectors, self.codebook.codewords, self.labels)
        return self.known_errors

    @property
    def distortion(self) -> float:
        if self.known_distortion is None:
            self.known_distortion = float(self.errors.mean())
        return self.known_distortion
