"""A finished run, and the questions that it can answer."""

import operator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from vqviz.lbg.distance import Array
from vqviz.lbg.jumps import Escape
from vqviz.lbg.kernels.fast import nearest
from vqviz.lbg.options import Options, as_vectors
from vqviz.lbg.record.passes import Pass
from vqviz.lbg.record.replay import Decision, Searches
from vqviz.lbg.rules import DEFAULT_METHOD, parse_method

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

    def to_html(self, shape: tuple[int, ...] | None = None, block: tuple[int, int] = (4, 4)) -> str:
        """The player, as a notebook shows it; with an image's `shape`, as that image's blocks."""
        from vqviz.exports.web_page import notebook_html  # the one import from a lower row

        return notebook_html(self, shape, block)

    def _repr_html_(self) -> str:
        return self.to_html()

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
        """The passes that savings are counted over: all but closing searches."""
        return [p for p in self.passes if p.phase != "encode"] or self.passes

    @property
    def iterations(self) -> int:
        """Updates at the final size."""
        return sum(p.phase == "lbg" and p.size == self.passes[-1].size for p in self.passes)

    @property
    def escapes(self) -> list[Escape]:
        return [p.escape for p in self.passes if p.escape]

    @property
    def message(self) -> str:
        size, asked = len(self.codebook), self.options.size
        if size < asked:
            vectors = (
                "is only 1 distinct vector" if size == 1 else f"are only {size} distinct vectors"
            )
            return f"There {vectors}, so the codebook has size {size} instead of {asked}."
        return STOP_REASONS[self.stop_reason]

    def encode(self, vectors: ArrayLike) -> Array:
        """For each row of `vectors`, the index of its nearest codeword."""
        data, codebook = as_vectors(vectors, copy=False), self.passes[-1].codebook
        if data.shape[1] != codebook.shape[1]:
            raise ValueError(
                f"The vectors have dimension {data.shape[1]}, but the codewords "
                f"{codebook.shape[1]}. Give one vector to a row."
            )
        return nearest(data, codebook).astype(np.intp)

    def decode(self, labels: ArrayLike) -> Array:
        """The codeword of each label."""
        indices, codebook = np.asarray(labels), self.passes[-1].codebook
        if indices.dtype.kind not in "iu":
            raise ValueError(f"Labels must be whole numbers, not {indices.dtype}.")
        if indices.size and not 0 <= indices.min() <= indices.max() < len(codebook):
            raise ValueError(
                f"Labels must be from 0 to {len(codebook) - 1}, but these run from "
                f"{indices.min()} to {indices.max()}."
            )
        return codebook.take(indices, axis=0)

    def explain(self, method: str = DEFAULT_METHOD) -> "Run":
        """The same passes under other exact rules. Raises if their search finds other labels."""
        if not self.exact and parse_method(method) == self.options.rules:
            return self
        passes = [p.explain(method) for p in self.passes]
        options = replace(self.options, method=passes[0].rules.method, tie_factor=4.0)
        return replace(self, options=options, passes=passes)

    def decisions(self, pass_index: int, vector_index: int) -> list[Decision]:
        """Every codeword's fate in one vector's search, in the order decided."""
        index = _position("vector", vector_index, len(self.vectors))
        return self.searches(pass_index, [index]).decisions(0)

    def searches(self, pass_index: int, vector_indices: ArrayLike) -> Searches:
        """The same for many vectors at once, as a compact log."""
        return self._pass(pass_index).searches(vector_indices)

    def probe(self, pass_index: int, point: ArrayLike) -> Searches:
        """The search that an extra vector at `point` would get in this pass."""
        return self._pass(pass_index).probe(point)

    def _pass(self, index: int) -> Pass:
        return self.passes[_position("pass", index, len(self.passes))]


class OutOfRange(ValueError, IndexError):
    pass


def _position(name: str, index: int, count: int) -> int:
    if not -count <= operator.index(index) < count:
        raise OutOfRange(f"There is no {name} {index}: they run from 0 to {count - 1}.")
    return int(index) % count
