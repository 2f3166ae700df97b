"""Leaving a local optimum, in the manner of Fritzke's LBG-U.

LBG moves a codeword only within its cell, so it can end with too many in one region and too few
in another. Here the least useful codewords jump to the cells that gain most from a second one.
Each set of jumps is tried off the record first, and proposed only if LBG then does better.
"""

from collections.abc import Callable, Iterator

import numpy as np

from vqviz.lbg.distance import Array
from vqviz.lbg.jumps import Jump
from vqviz.lbg.kernels.prospects import gains, worths
from vqviz.lbg.kernels.threads import heartbeat
from vqviz.lbg.steps import Done, Steps

FIRST_SHARE = 8  # at first one codeword in this many jumps; each miss halves their number
MISSES = 8  # of a single jump, before giving up
LEAST_GAIN = 3e-4  # as a share of the distortion
HANDICAP = 1.3  # a codeword or a cell that has missed looks this much less promising
PATIENCE = 5  # a trial ends when this many drops like its last would not be enough


def find_jumps(
    steps: Steps, iterate: Callable[[Steps], Iterator[Done]]
) -> Iterator[tuple[Jump, ...]]:
    """Sets of jumps that lower the distortion. The caller makes each before asking for the next."""
    rng, size = np.random.RandomState(steps.options.seed), steps.codebook.size
    count, misses = max(size // FIRST_SHARE, 1), 0
    while size > 1 and misses < MISSES and steps.last.distortion:
        partition = steps.last
        worth, neighbours = worths(partition)
        distortions = np.bincount(partition.labels, partition.errors, size) / len(partition.labels)
        jumper_handicap, cell_handicap = np.ones(size), np.ones(size)
        while misses < MISSES:
            heartbeat.get()()
            gain, places = gains(partition, rng)
            cells = np.argsort(-gain / cell_handicap, kind="stable")[:count].tolist()
            jumpers = _least_useful(worth * jumper_handicap, neighbours, cells)
            jumps = tuple(
                Jump(k, worth.item(k), c, distortions.item(c), gain.item(c), (*places[c].tolist(),))
                for k, c in zip(jumpers, cells, strict=False)
            )
            trial = steps.trial()
            trial.jump(jumps)
            if _gets_below(iterate(trial), partition.distortion * (1 - LEAST_GAIN)):
                yield jumps
                break
            jumper_handicap[jumpers] *= HANDICAP
            cell_handicap[cells] *= HANDICAP
            if count > 1:
                count //= 2
            else:
                misses += 1


def _least_useful(worth: Array, neighbours: Array, cells: list[int]) -> list[int]:
    """One for each of the cells. A codeword is worth little only while its neighbour stays."""
    jumpers: list[int] = []
    staying = set(cells)
    for k in np.argsort(worth, kind="stable").tolist():
        if k not in staying and neighbours[k] not in jumpers:
            jumpers.append(k)
            staying.add(int(neighbours[k]))
            if len(jumpers) == len(cells):
                break
    return jumpers


def _gets_below(passes: Iterator[Done], target: float) -> bool:
    """LBG never raises the distortion, so there is no need to wait for it to settle."""
    last = np.inf
    for done in passes:
        distortion = done.partition.distortion
        if distortion < target:
            return True
        if distortion - PATIENCE * (last - distortion) > target:
            return False
        last = distortion
    return False
