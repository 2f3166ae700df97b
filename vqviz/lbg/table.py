"""Steps 4 and 7: the distortion table, each row sorted from the nearest codeword outwards."""

from typing import NamedTuple

import numpy as np

from vqviz.lbg.distance import Array, frozen
from vqviz.lbg.kernels.compiler import compiled, inlined, kernel, unsigned
from vqviz.lbg.kernels.threads import Crew

ALL, CHANGING = 0, 1
END = 0xFFFF  # closes a row, at an infinite spacing
CROWDED = 100  # more in one bucket would make insertion slow


class Table(NamedTuple):
    """Indexed [ALL or CHANGING, codeword, rank]. A sorted row leaves out its own codeword."""

    rivals: Array
    spacings: Array  # squared distances from the row's codeword


def blank_table(size: int, rows: int) -> Table:
    shape = (2, rows, size + 1)
    return Table(np.empty(shape, np.uint16), np.empty(shape))


def unsorted_table(fixed: Array) -> Table:
    """Without TIE there are no distances: every search walks one row, in index order."""
    table = blank_table(len(fixed), rows=1)
    changing = np.flatnonzero(~fixed)
    table.rivals[ALL, 0, :-1] = np.arange(len(fixed))
    table.rivals[CHANGING, 0, : len(changing)] = changing
    return table


def sort_table(table: Table, codebook: Array, fixed: Array, reach: Array) -> None:
    """Fill in row k as far as spacing reach[k], which no search from k may walk past.

    A negative reach leaves the row out. A fixed codeword's vectors never need its ALL row.
    """
    everyone = np.arange(len(codebook))
    changing = everyone[~fixed]
    columns = codebook.T.copy(), codebook[changing].T.copy()
    Crew(len(changing) * (codebook.size / 4 + 8 * len(codebook))).share(
        lambda first, last: _sort_rows(
            table, codebook, fixed, reach, (everyone, changing), columns, first, last
        ),
        len(codebook),
    )


def whole_table(codebook: Array, rows: Array) -> tuple[Array, Array]:
    """Some rows in full, each led by its own codeword: their rivals and their spacings."""
    size = len(codebook)
    table, reach = blank_table(size, size), np.full(size, -1.0)
    reach[rows] = np.inf
    sort_table(table, codebook, frozen(np.zeros(size, np.bool_)), reach)
    rivals, spacings = (part[ALL, rows, : size - 1] for part in table)
    return np.insert(rivals, 0, rows, axis=1), np.insert(spacings, 0, 0.0, axis=1)


@compiled
def _sort_rows(
    table: Table,
    codebook: Array,
    fixed: Array,
    reach: Array,
    candidates: tuple[Array, Array],
    columns: tuple[Array, Array],
    first: int,
    last: int,
) -> None:
    spacings, lists = np.empty(len(codebook)), np.empty((3, len(codebook)), np.uint16)
    near, order, places = lists[0], lists[1], lists[2]
    for row in range(first, last):
        if reach[row] < 0:
            continue
        among = CHANGING if fixed[row] else ALL
        count = _within(codebook[row], columns[among], reach[row], spacings, near)
        if not _bucket_sort(spacings[:count], order, places):
            order[:count] = np.argsort(spacings[:count], kind="mergesort")
        for kind in (ALL, CHANGING):
            rank = 0
            for entry in order[:count]:
                rival = candidates[among][near[entry]]
                table.rivals[kind, row, rank] = rival
                table.spacings[kind, row, rank] = spacings[entry]
                rank += rival != row and (kind == ALL or not fixed[rival])
            table.rivals[kind, row, rank], table.spacings[kind, row, rank] = END, np.inf


@kernel
def _within(codeword: Array, columns: Array, reach: float, spacings: Array, near: Array) -> int:
    """Put the columns within reach of a codeword, and their distances, at the front."""
    dimension, size = columns.shape
    for column in range(size):
        spacings[column] = 0.0
    for component in range(dimension):  # all the distances at once, each in component order
        value, others = codeword[component], columns[component]
        for column in range(size):
            spacings[column] += (value - others[column]) * (value - others[column])
    count = 0
    for column in range(size):
        spacing = spacings[column]
        spacings[count], near[count] = spacing, column
        count += spacing <= reach
    return count


@inlined
def _bucket_sort(values: Array, order: Array, places: Array) -> bool:
    """A stable argsort into `order`: by buckets, then insertion. False if the values crowd."""
    count, top = len(values), 1e-300
    for entry in range(count):
        top, places[entry] = max(top, values[entry]), 0
    scale, place = (count - 1) / top, 0
    for value in values:
        places[unsigned(value * scale)] += 1
    for bucket in range(count):
        if places[bucket] > CROWDED:
            return False
        places[bucket], place = place, place + places[bucket]
    for entry in range(count):
        bucket = unsigned(values[entry] * scale)
        order[places[bucket]] = entry
        places[bucket] += 1
    for place in range(count):
        entry = order[place]
        while place and values[order[place - 1]] > values[entry]:
            order[place], place = order[place - 1], place - 1
        order[place] = entry
    return True
