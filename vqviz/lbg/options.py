"""What a run may be asked to do, and a clear refusal of anything else."""

from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from vqviz.lbg.distance import Array, frozen
from vqviz.lbg.rules import Rules, parse_method
from vqviz.lbg.starts import STARTS
from vqviz.limits import MAX_CODEWORDS, MAX_DIMENSION, MAX_VECTORS

LARGEST, SMALLEST = 1e100, 1e-100  # magnitudes whose squares are safe in float64
STOPS = ("relative", "absolute")


@dataclass(frozen=True)
class Options:
    """The arguments of `train`."""

    size: int
    method: str
    init: str | Array
    delta: float | None
    max_iterations: int
    tolerance: float
    seed: int
    stop: str
    refine: bool
    alpha: float | None
    tie_factor: float
    escape: bool = False

    def __post_init__(self) -> None:
        _check_number("The codebook size", self.size, 1, MAX_CODEWORDS, Integral)
        _check_number("max_iterations", self.max_iterations, 0, 10**9, Integral)
        _check_number("The seed", self.seed, 0, 2**32 - 1, Integral)
        _check_number("The tolerance", self.tolerance, 0, LARGEST)
        _check_number("TIE's factor", self.tie_factor, 1, 4)
        if self.delta is not None:
            _check_number("delta", self.delta, SMALLEST, LARGEST)
        if self.alpha is not None:
            _check_number("alpha", self.alpha, 0, LARGEST)
        if isinstance(self.init, str) and self.init not in STARTS:
            raise ValueError(f"Unknown init {self.init!r}. Use {', '.join(STARTS)} or an array.")
        if self.stop not in STOPS:
            raise ValueError(f"Unknown stop {self.stop!r}. Use 'relative' or 'absolute'.")
        parse_method(self.method)

    @property
    def rules(self) -> Rules:
        return parse_method(self.method, self.tie_factor)


def _check_number(name: str, value: Any, low: float, high: float, kind: Any = Real) -> None:
    value = value.item() if isinstance(value, np.generic) else value
    if isinstance(value, bool) or not isinstance(value, kind) or not low <= value <= high:
        what = "a whole number" if kind is Integral else "a number"
        raise ValueError(f"{name} must be {what} from {low:,} to {high:,}, not {value!r}.")


def as_vectors(data: ArrayLike, name: str = "vectors", copy: bool = True) -> Array:
    """A read-only n×d float64 array. A flat list is n vectors of one component.

    Decisions are replayed from a run's vectors, so by default any that could change are copied.
    """
    try:
        given = np.asarray(data)
    except ValueError as error:
        raise ValueError(f"The {name} must be rows of numbers, all of one length.") from error
    if given.dtype.kind not in "biufO" or np.ma.is_masked(data):
        raise ValueError(f"The {name} must be real numbers with none missing, not {given.dtype}.")
    given = given[:, None] if given.ndim == 1 else given
    if given.ndim != 2:
        raise ValueError(f"The {name} must be a 2-D array, one to a row; got shape {given.shape}.")
    if not given.size:
        raise ValueError(f"There are no {name}: the array is empty, of shape {given.shape}.")
    if len(given) > MAX_VECTORS:
        raise ValueError(f"{len(given):,} {name} are too many: the limit is {MAX_VECTORS:,}.")
    if given.shape[1] > MAX_DIMENSION:
        raise ValueError(
            f"{given.shape[1]:,} dimensions are too many: the limit is {MAX_DIMENSION}."
        )
    shared = not copy or (not given.flags.writeable and given.flags.owndata)
    try:
        vectors = np.array(given, np.float64, order="C", copy=None if shared else True)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"The {name} must be numbers: {error}.") from error
    extent = max(vectors.max(), -vectors.min())
    if not np.isfinite(extent):
        row = int(np.isfinite(vectors).all(axis=1).argmin())
        cause = "NaN" if np.isnan(vectors[row]).any() else "infinity"
        raise ValueError(f"The {name} must be finite, but row {row} holds {cause}.")
    if extent > LARGEST or 0 < extent < SMALLEST:
        raise ValueError(f"The {name} reach {extent:.3g}, too extreme to square. Rescale them.")
    return frozen(vectors if copy else vectors.view())


def as_codebook(data: ArrayLike, dimension: int) -> Array:
    codebook = as_vectors(data, "codewords")
    if codebook.shape[1] != dimension:
        raise ValueError(
            f"The codewords have dimension {codebook.shape[1]}, but the vectors {dimension}."
        )
    _check_number("The codebook size", len(codebook), 1, MAX_CODEWORDS)
    return codebook
