"""How the savings change with the size of the job, and where the table stops paying."""

from collections.abc import Iterator
from dataclasses import astuple, dataclass
from itertools import pairwise

import numpy as np

from vqviz.lbg.distance import Array
from vqviz.lbg.options import MAX_SIZE
from vqviz.lbg.record.counting import COUNTINGS
from vqviz.lbg.starts import distinct
from vqviz.lbg.train import OnPass, train
from vqviz.signals.blocks import Tiling

SWEPT_METHODS = ("pde", "tie", "tie+pde", "tie+pde+fixed")
ITERATION = 10  # each point is this one LBG iteration, or the last if training ends sooner
BLOCKS = ((1, 2), (2, 2), (2, 4), (4, 4), (4, 8), (8, 8))

Job = tuple[int, Array, int]  # the swept quantity, the vectors and the codebook size


@dataclass(frozen=True)
class SweepPoint:
    """Operations of all three kinds together, as shares of full search's."""

    at: int
    shares: dict[str, dict[str, float]]  # by way of counting, then by method or "table"


def measure(job: Job, on_pass: OnPass | None = None) -> SweepPoint:
    at, vectors, size = job
    run = train(vectors, size, "fast", max_iterations=ITERATION, tolerance=0, on_pass=on_pass)
    counted = {method: run.training[-1].explain(method) for method in SWEPT_METHODS}
    full = sum(astuple(counted["tie"].full_search_ops()))
    shares = {}
    for way in COUNTINGS:
        costs = {method: p.ops(way) for method, p in counted.items()}
        costs["table"] = counted["tie"].table_ops(way)
        shares[way] = {name: sum(astuple(ops)) / full for name, ops in costs.items()}
    return SweepPoint(at, shares)


def over_size(vectors: Array) -> Iterator[Job]:
    most = len(distinct(vectors, MAX_SIZE + 1)) - 1
    sizes = [2**power for power in range(1, 13) if 2**power <= most]
    if sizes and sizes[-1] < 0.9 * most:
        sizes.append(int(0.9 * most) + 1)
    return ((size, vectors, size) for size in sizes)


def over_count(vectors: Array, size: int) -> Iterator[Job]:
    """Ever larger random samples, from just more vectors than codewords."""
    order = np.random.RandomState(0).permutation(len(vectors))
    counts = {min((size + 1) * 2**power, len(vectors)) for power in range(24)}
    return ((count, vectors[np.sort(order[:count])], size) for count in sorted(counts))


def over_dimension(vectors: Array, size: int, tiling: Tiling | None) -> Iterator[Job]:
    """An image in larger blocks; more and more columns; or for 2-D data, Gaussian noise."""
    count, dimension = vectors.shape
    if tiling:
        image = tiling.join(vectors)
        tilings = [Tiling(tiling.shape, block) for block in BLOCKS]
        return ((t.dimension, t.cut(image), size) for t in tilings if t.count > size)
    if dimension > 2:
        widths = sorted({min(2**power, dimension) for power in range(9)})
        return ((width, vectors[:, :width], size) for width in widths)
    noise = np.random.RandomState(0).normal(size=(min(count, 20_000), 64))
    return ((2**power, noise[:, : 2**power], size) for power in range(7))


def break_even(points: list[SweepPoint], counting: str) -> float | None:
    """Where TIE with its table last crosses full search's cost, read off logarithmic axes."""
    crossing = None
    for left, right in pairwise(points):
        a, b = (np.log(point.shares[counting]["tie"]) for point in (left, right))
        if a * b < 0:
            crossing = float(left.at * (right.at / left.at) ** (a / (a - b)))
    return crossing
