"""How the savings change with the size of the job, and where the table stops paying."""

from collections.abc import Iterable, Iterator
from dataclasses import astuple, dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from vqviz.lbg.distance import Array
from vqviz.lbg.record.counting import COUNTINGS
from vqviz.lbg.starts import distinct
from vqviz.lbg.train import OnPass, train
from vqviz.limits import MAX_CODEWORDS
from vqviz.signals.blocks import Tiling
from vqviz.studies.recipes import EXACT, Recipe, resized

SWEPT_METHODS = ("pde", "tie", "tie+pde", "tie+pde+fixed")
ITERATION = 10  # each point is this one LBG iteration, or the last if training ends sooner
BLOCKS = ((1, 2), (2, 2), (2, 4), (4, 4), (4, 8), (8, 8))


class Job(NamedTuple):
    at: int  # the swept quantity
    vectors: Array
    size: int

    def recipe(self, followed: Recipe) -> Recipe:
        """The quickest that reaches the same measured iteration as the one followed."""
        recipe = resized(followed | EXACT, self.size, self.vectors.shape[1])
        recipe["escape"] = False  # it only adds passes after the measured one
        if not recipe["refine"]:  # with it, the limit also shapes every smaller codebook
            recipe["max_iterations"] = min(recipe["max_iterations"], ITERATION)
        return recipe


@dataclass(frozen=True)
class SweepPoint:
    """Operations of all three kinds together, as shares of full search's."""

    at: int
    shares: dict[str, dict[str, float]]  # by way of counting, then by method or "table"


def measure(job: Job, recipe: Recipe, on_pass: OnPass | None = None) -> SweepPoint:
    run = train(job.vectors, **job.recipe(recipe), on_pass=on_pass)
    measured = [p for p in run.training if p.iteration <= ITERATION][-1]
    counted = {method: measured.explain(method) for method in SWEPT_METHODS}
    full = sum(astuple(measured.full_search_ops()))
    shares = {}
    for way in COUNTINGS:
        costs = {method: p.ops(way) for method, p in counted.items()}
        costs["table"] = counted["tie"].table_ops(way)
        shares[way] = {name: sum(astuple(ops)) / full for name, ops in costs.items()}
    return SweepPoint(job.at, shares)


def _trainable(jobs: Iterable[Job]) -> Iterator[Job]:
    """Those with more distinct vectors than codewords, so that each has the size that it claims."""
    return (job for job in jobs if len(distinct(job.vectors, job.size + 1)) > job.size)


def over_size(vectors: Array, size: int) -> Iterator[Job]:
    """Powers of two and `size`, and then nearly as many codewords as vectors."""
    most = len(distinct(vectors, MAX_CODEWORDS + 1)) - 1
    sizes = {2**power for power in range(1, most.bit_length())}
    if sizes and max(sizes) < 0.9 * most:
        sizes.add(int(0.9 * most) + 1)
    if 2 <= size <= most:
        sizes.add(size)
    return (Job(each, vectors, each) for each in sorted(sizes))


def over_count(vectors: Array, size: int) -> Iterator[Job]:
    """Ever larger random samples, from just more vectors than codewords up to all of them."""
    order = np.random.RandomState(0).permutation(len(vectors))
    counts = {min((size + 1) * 2**power, len(vectors)) for power in range(24)}
    return _trainable(Job(n, vectors[np.sort(order[:n])], size) for n in sorted(counts))


def over_dimension(vectors: Array, size: int, tiling: Tiling | None) -> Iterator[Job]:
    """An image in larger blocks; more and more columns; or for 2-D data, Gaussian noise."""
    count, dimension = vectors.shape
    if tiling:
        image = tiling.join(vectors)
        tilings = [*(Tiling(tiling.shape, block) for block in BLOCKS), tiling]
        by_dimension = {each.dimension: each for each in tilings}
        return _trainable(Job(d, by_dimension[d].cut(image), size) for d in sorted(by_dimension))
    if dimension > 2:
        widths = sorted({min(2**power, dimension) for power in range(9)})
        return _trainable(Job(width, vectors[:, :width], size) for width in widths)
    noise = np.random.RandomState(0).normal(size=(min(count, 20_000), 64))
    return _trainable(Job(2**power, noise[:, : 2**power], size) for power in range(7))


def break_even(points: list[SweepPoint], counting: str) -> float | None:
    """Where TIE with its table last crosses full search's cost, read off logarithmic axes."""
    crossing = None
    for left, right in pairwise(points):
        a, b = (np.log(point.shares[counting]["tie"]) for point in (left, right))
        if a * b < 0:
            crossing = float(left.at * (right.at / left.at) ** (a / (a - b)))
    return crossing
