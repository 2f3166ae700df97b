"""A finished run, and the questions that it can answer."""

import operator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from vqviz.lbg.distance import Array, errors_of, frozen
from vqviz.lbg.fast import nearest
from vqviz.lbg.options import Options, as_vectors
from vqviz.lbg.partition import Before
from vqviz.lbg.record import Pass
from vqviz.lbg.replay import Decision, Searches, replay

STOP_REASONS = {
    "converged": "No codeword moved.",
    "tolerance": "The drop in distortion fell under the tolerance.",
    "max_iterations": "The limit on iterations was reached.",
    "distinct": "Every distinct vector has a codeword of its own.",
}


@dataclass(eq=False, repr=False)
class Run:
    vectors: Array
    options: Options
    start: Array  # the first codebook: for a split start, the centroid of all the vectors
    delta: float | None  # the δ that the splits used
    passes: list[Pass]
    stop_reason: str  # a key of STOP_REASONS
    distortion: float  # mean squared distance per vector

    def __repr__(self) -> str:
        return f"<Run {self.options.method}, distortion {self.distortion:.6g}. {self.message}>"

    @cached_property
    def codebook(self) -> Array:
        return self.passes[-1].codebook.copy()

    @cached_property
    def labels(self) -> Array:
        return self.passes[-1].labels.astype(np.intp)

    @property
    def exact(self) -> bool:
        return self.options.rules.exact

    @property
    def training(self) -> list[Pass]:
        """The passes that savings are counted over: all but a closing search."""
        return [p for p in self.passes if p.phase != "encode"] or self.passes

    @property
    def iterations(self) -> int:
        """Updates at the final size."""
        return sum(p.phase == "lbg" and p.size == self.passes[-1].size for p in self.passes)

    @property
    def message(self) -> str:
        size, asked = len(self.codebook), self.options.size
        if size < asked:
            vectors = (
                "is only 1 distinct vector" if size == 1 else f"are only {size} distinct vectors"
            )
            return f"There {vectors}, so the codebook has size {size} instead of {asked}."
        return STOP_REASONS[self.stop_reason]

    def decisions(self, pass_index: int, vector_index: int) -> list[Decision]:
        """Every codeword's fate in one vector's search, in the order decided."""
        index = _position("vector", vector_index, len(self.vectors))
        return self.searches(pass_index, [index]).decisions(0)

    def searches(self, pass_index: int, vector_indices: ArrayLike) -> Searches:
        """The same for many vectors at once, as a compact log."""
        indices = np.asarray(vector_indices)
        index = _position("pass", pass_index, len(self.passes))
        cells = self.passes[index - 1].labels[indices] if index else None
        return self._replay(index, frozen(self.vectors[indices]), cells)

    def probe(self, pass_index: int, point: ArrayLike) -> Searches:
        """The search that an extra vector at `point` would get in this pass."""
        index = _position("pass", pass_index, len(self.passes))
        vectors = as_vectors(np.reshape(point, (1, self.vectors.shape[1])))
        cells = nearest(vectors, self.passes[index - 1].codebook) if index else None
        return self._replay(index, vectors, cells)

    def _replay(self, index: int, vectors: Array, cells: Array | None) -> Searches:
        codebook = self.passes[index - 1].codebook if index else self.start
        labels = frozen(np.zeros(len(vectors), np.int16) if cells is None else cells)
        before = Before(codebook, labels, errors_of(vectors, codebook, labels))
        return replay(self.passes[index], vectors, before)


class OutOfRange(ValueError, IndexError):
    pass


def _position(name: str, index: int, count: int) -> int:
    if not -count <= operator.index(index) < count:
        raise OutOfRange(f"There is no {name} {index}: they run from 0 to {count - 1}.")
    return int(index) % count
