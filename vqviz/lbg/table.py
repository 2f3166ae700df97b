"""Steps 4 and 7: the distortion table, each row sorted from the nearest codeword outwards.

`sorted_table` is those steps as the paper has them. For a large codebook, kernels/sorting.py
makes the same rows, and only as far as a search will walk them.
"""

from typing import NamedTuple

import numpy as np

from vqviz.lbg.distance import Array, all_distances
from vqviz.lbg.kernels.compiler import inlined

ALL, CHANGING = 0, 1


class DistortionTable(NamedTuple):
    """Both arrays are indexed [ALL or CHANGING, codeword, rank]."""

    rivals: Array
    spacings: Array  # the rivals' squared distances from the row's codeword


def sorted_table(codebook: Array, fixed: Array) -> DistortionTable:
    """Equal spacings are in index order. In a CHANGING row the fixed codewords come last."""
    spacings = all_distances(codebook, codebook)
    both = np.array([spacings, np.where(fixed, np.inf, spacings)])
    return DistortionTable(both.argsort(kind="stable").astype(np.uint16), np.sort(both))


def unsorted_table(fixed: Array) -> DistortionTable:
    """Without TIE there are no spacings: every search walks one row, in index order."""
    rivals = np.array([[np.arange(len(fixed))], [fixed.argsort(kind="stable")]], np.uint16)
    return DistortionTable(rivals, np.zeros(rivals.shape))


@inlined
def row_to_walk(table: DistortionTable, start: int, skip_fixed: bool) -> tuple[Array, Array]:
    """The rivals and spacings for a search from codeword `start`."""
    among = CHANGING if skip_fixed else ALL
    row = start if table.rivals.shape[1] > 1 else 0
    return table.rivals[among, row], table.spacings[among, row]
