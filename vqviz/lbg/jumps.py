"""What the record keeps of an escape from a local optimum. escape.py finds the jumps."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from vqviz.lbg.distance import Array, frozen
from vqviz.lbg.partition import Codebook


class Jump(NamedTuple):
    """A codeword of little use moves into a cell that needs another. Amounts are per vector."""

    codeword: int
    worth: float  # how much the distortion would rise without it
    cell: int
    cell_distortion: float  # that cell's part of the distortion
    gain: float  # how much of that would go if the cell were cut in two
    position: tuple[float, ...]  # where it lands: the centroid of the smaller of the two parts


@dataclass
class Escape:
    """One round: some codewords jump together, and LBG settles again."""

    jumps: tuple[Jump, ...]
    before: float  # distortion
    after: float


def after_jumps(codewords: Array, jumps: tuple[Jump, ...]) -> Codebook:
    moved = codewords.copy()
    moved[[jump.codeword for jump in jumps]] = [jump.position for jump in jumps]
    unmoved = (moved == codewords).all(axis=1)
    return Codebook(frozen(moved), frozen(unmoved), frozen(np.arange(len(moved))))
