"""The distortion table of a large codebook: table.py's rows, cut off where no search reaches."""

import numpy as np

from vqviz.lbg.distance import Array, frozen
from vqviz.lbg.kernels.compiler import inlined, kernel, unsigned
from vqviz.lbg.kernels.threads import SharedLoop
from vqviz.lbg.table import ALL, CHANGING, DistortionTable, sorted_table

END = 0xFFFF  # closes a row that was cut off, at an infinite spacing
CROWDED = 100  # more in one bucket would make insertion slow


def is_small(codebook: Array) -> bool:
    """Whether the plain table costs next to nothing. It also needs no compiling."""
    return len(codebook) * codebook.size <= 2048


def blank_table(size: int) -> DistortionTable:
    shape = (2, size, size + 1)
    return DistortionTable(np.empty(shape, np.uint16), np.empty(shape))


def sort_table(table: DistortionTable, codebook: Array, fixed: Array, reach: Array) -> None:
    """Fill in row k as far as spacing reach[k], which no search from k may walk past.

    A negative reach leaves the row out. A fixed codeword's vectors never need its ALL row.
    """
    size = len(codebook)
    everyone = np.arange(size)
    changing = everyone[~fixed]
    columns = codebook.T.copy(), codebook[changing].T.copy()

    def sort_part(first: int, last: int) -> None:
        scratch = np.empty(size), np.empty((3, size), np.uint16)
        among = everyone, changing
        _sort_rows(table, codebook, fixed, reach, among, columns, *scratch, first, last)

    SharedLoop(len(changing) * (codebook.size / 4 + 8 * size)).share(sort_part, size)


def whole_rows(codebook: Array, rows: Array) -> tuple[Array, Array]:
    """Some rows in full, each led by its own codeword: their rivals and their spacings."""
    size = len(codebook)
    none_fixed = frozen(np.zeros(size, np.bool_))
    if is_small(codebook):
        table = sorted_table(codebook, none_fixed)
    else:
        table, reach = blank_table(size), np.full(size, -1.0)
        reach[rows] = np.inf
        sort_table(table, codebook, none_fixed, reach)
    rivals, spacings = (part[ALL, rows, :size] for part in table)
    for row, own in zip(rivals, rows, strict=True):
        if row[0] != own:  # an equal codeword has a lower index
            row[:] = np.append(own, row[row != own])
    return rivals, spacings


@kernel
def _sort_rows(
    table: DistortionTable,
    codebook: Array,
    fixed: Array,
    reach: Array,
    candidates: tuple[Array, Array],
    columns: tuple[Array, Array],
    spacings: Array,
    lists: Array,
    first: int,
    last: int,
) -> None:
    near, order, places = lists[0], lists[1], lists[2]
    for row in range(first, last):
        if reach[row] < 0:
            continue
        among = CHANGING if fixed[row] else ALL
        count = _within(codebook[row], columns[among], reach[row], spacings, near)
        _argsort(spacings[:count], order, places)
        for kind in (ALL, CHANGING):
            rank = 0
            for entry in order[:count]:
                rival = candidates[among][near[entry]]
                table.rivals[kind, row, rank] = rival
                table.spacings[kind, row, rank] = spacings[entry]
                rank += kind == ALL or not fixed[rival]  # no branch for the processor to guess
            table.rivals[kind, row, rank], table.spacings[kind, row, rank] = END, np.inf


@inlined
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
def _argsort(values: Array, order: Array, places: Array) -> None:
    """A stable argsort into `order`: by buckets, then by insertion (Shell's, if they crowd)."""
    count, top = len(values), 1e-300
    for entry in range(count):
        top, places[entry] = max(top, values[entry]), 0
    scale, place, stride = (count - 1) / top, 0, 1
    for value in values:
        places[unsigned(value * scale)] += 1
    for bucket in range(count):
        if places[bucket] > CROWDED:
            stride = count // 3
        places[bucket], place = place, place + int(places[bucket])
    for entry in range(count):
        bucket = unsigned(values[entry] * scale)
        order[places[bucket]] = entry
        places[bucket] += 1
    while stride:
        for place in range(stride, count):
            entry = order[place]
            while place >= stride and _after(values, order[unsigned(place - stride)], entry):
                order[place], place = order[unsigned(place - stride)], place - stride
            order[place] = entry
        stride = (stride + 1) // 3


@inlined
def _after(values: Array, a: int, b: int) -> bool:
    return values[a] > values[b] or (values[a] == values[b] and a > b)
