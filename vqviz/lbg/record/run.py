"""A finished run, and the questions that it can answer."""

import operator
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike

from vqviz.lbg.distance import Array, errors_of, frozen
from vqviz.lbg.kernels.fast import nearest
from vqviz.lbg.kernels.partition import Before
from vqviz.lbg.options import Options, as_vectors
from vqviz.lbg.record.passes import Pass
from vqviz.lbg.record.replay import Decision, Searches, replay
from vqviz.lbg.rules import DEFAULT_METHOD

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

    # How a notebook shows a run. The package sets this, because lbg may not import views.
    to_html: ClassVar[Callable[..., str] | None] = None

    def __repr__(self) -> str:
        return f"<Run {self.options.method}, distortion {self.distortion:.6g}. {self.message}>"

    def _repr_html_(self) -> str | None:
        return self.to_html() if self.to_html else None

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
        vectors = frozen(self.vectors[indices])
        cells = self.passes[index - 1].labels[indices] if index else None
        return replay(self.passes[index], vectors, self._before(index, vectors, cells))

    def probe(self, pass_index: int, point: ArrayLike) -> Searches:
        """The search that an extra vector at `point` would get in this pass."""
        index = _position("pass", pass_index, len(self.passes))
        vectors = as_vectors(np.reshape(point, (1, self.vectors.shape[1])))
        cells = nearest(vectors, self.passes[index - 1].codebook) if index else None
        return replay(self.passes[index], vectors, self._before(index, vectors, cells))

    def explain(self, method: str = DEFAULT_METHOD) -> "Run":
        """The same passes under other exact rules, counted by the readable search."""
        passes = [p.explain(method) for p in self.passes]
        return replace(self, options=replace(self.options, method=method), passes=passes)

    def before(self, index: int) -> Before:
        """Where the vectors stood when a pass began."""
        return self._before(index, self.vectors, self.passes[index - 1].labels if index else None)

    def _before(self, index: int, vectors: Array, cells: Array | None) -> Before:
        codebook = self.passes[index - 1].codebook if index else self.start
        labels = frozen(np.zeros(len(vectors), np.int16) if cells is None else cells)
        return Before(codebook, labels, errors_of(vectors, codebook, labels))


class OutOfRange(ValueError, IndexError):
    pass


def _position(name: str, index: int, count: int) -> int:
    if not -count <= operator.index(index) < count:
        raise OutOfRange(f"There is no {name} {index}: they run from 0 to {count - 1}.")
    return int(index) % count
