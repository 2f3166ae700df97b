"""What a program's numbers may be: a codebook, labels, or a history of either."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from vqviz.homework.checking.conditions import (
    Codebook,
    Entry,
    Labels,
    deviation,
    distortion,
    unrounded,
)
from vqviz.homework.checking.cutting import cuts
from vqviz.homework.checking.output import Line
from vqviz.lbg.distance import Array

COARSEST = 0.1  # rounding beyond this share of the data's deviation would excuse anything
MOST_CODEBOOKS, FEW_VECTORS = 1000, 100


def readings(vectors: Array, lines: list[Line], size: int) -> Iterator[list[Entry]]:
    """Every way to read the lines, the likeliest first."""
    dimension = vectors.shape[1]
    rows, breaks = commonest_rows(lines, dimension)
    labellings = list(_labellings(vectors, lines, size))
    if labellings and rows.shape != (size, dimension):
        yield from labellings
        if len(vectors) > FEW_VECTORS:  # with few, they could be codebooks of whole numbers
            return
    if len(rows) > MOST_CODEBOOKS * size:
        raise ValueError(f"The history is too long: the limit is {MOST_CODEBOOKS:,} codebooks.")

    across = [line.numbers for line in lines if len(line.numbers) >= dimension]
    if across and len(across[-1]) // dimension == size:  # a whole codebook on each line
        flat = [numbers[len(numbers) % dimension :] for numbers in across]
        yield [_as_printed(np.reshape(numbers, (-1, dimension)), vectors) for numbers in flat]
    if rows.shape == (size, dimension):
        yield [_as_printed(rows, vectors)]
    columns = [line.numbers for line in lines if len(line.numbers) == size]
    if len(columns) == dimension:  # a codeword in each column
        yield [_as_printed(np.transpose(columns), vectors)]
    if len(rows) > size and _is_heading(rows[0], size, dimension):
        kept = (rows != rows[0]).any(axis=1)
        if len(rows) == size + 1:  # a codeword may happen to equal the heading
            kept[1:] = True
        yield from _stacked(vectors, rows[kept], (breaks | np.roll(~kept, 1))[kept], size)
    if len(rows) >= size and rows.shape != (size, dimension):
        yield from _stacked(vectors, rows, breaks, size)


def commonest_rows(lines: list[Line], least_width: int) -> tuple[Array, Array]:
    """The lines of the commonest width, and for each whether anything else stands above it."""
    widths = Counter(len(line.numbers) for line in reversed(lines))
    width = max((w for w in widths if w >= least_width), key=widths.__getitem__, default=0)
    kept = [k for k, line in enumerate(lines) if len(line.numbers) == width]
    breaks = [lines[k].after_break or len(lines[k - 1].numbers) != width for k in kept]
    return np.reshape([lines[k].numbers for k in kept], (len(kept), width)), np.array(breaks, bool)


def _is_heading(row: Array, size: int, dimension: int) -> bool:
    """Column numbers, as pandas writes them, or the codebook's shape."""
    return row.tolist() in (list(range(len(row))), list(range(1, len(row) + 1)), [size, dimension])


def _stacked(vectors: Array, rows: Array, breaks: Array, size: int) -> Iterator[list[Entry]]:
    """Codebooks one under another, perhaps beside columns such as the iteration or a count."""
    dimension = vectors.shape[1]

    def unfitness(first: int) -> float:
        codewords = np.nan_to_num(rows[-size:, first : first + dimension], posinf=0, neginf=0)
        return distortion(vectors, codewords)

    first = min(reversed(range(rows.shape[1] - dimension + 1)), key=unfitness)
    codewords = _as_printed(rows[:, first : first + dimension], vectors)
    signs = [breaks]
    for column in np.delete(rows, np.s_[first : first + dimension], axis=1).T:
        change = np.diff(column, prepend=np.inf)
        if not (column % 1).any():
            signs += [change != 0, change <= 0]  # an iteration's number, or a codeword's
    for sign in signs:
        starts = np.union1d(np.flatnonzero(sign), [0])
        sizes = np.diff(starts, append=len(rows))
        if sizes[-1] == sizes.max() == size and (sizes[1:] >= sizes[:-1] * 0.75).all():
            yield _cut(codewords.values, starts, vectors)
            return
    progress_above = len(rows) > size and breaks[-size] and not (rows[:-size, 0] % 1).any()
    if progress_above or not np.isfinite(codewords.values).all():
        yield [codewords[-size:]]
    elif len(rows) >= size:
        yield from cuts(vectors, codewords, size)


def _cut(rows: Array, starts: Array, vectors: Array) -> list[Entry]:
    """Each codebook may be printed to its own number of digits."""
    return [_as_printed(part, vectors) for part in np.split(rows, starts[1:])]


def _as_printed(values: Array, vectors: Array) -> Codebook:
    rounding = printed_rounding(values)
    rounding[rounding > COARSEST * deviation(vectors)] = 0
    return Codebook(values, rounding + unrounded(values, vectors).margin)


def printed_rounding(values: Array) -> Array:
    """Half a unit of the last digit, whether they were printed to so many places or figures."""
    sizes = np.abs(np.nan_to_num(values, posinf=0, neginf=0))
    magnitudes = 10 ** np.floor(np.log10(np.where(sizes > 0, sizes, 1e-100)))

    def half_unit(numbers: Array, fewest_places: int) -> float:
        for places in range(fewest_places, 10):
            single_precision = np.minimum(2e-7 * numbers, 0.01 * 10.0**-places)
            if (np.abs(numbers.round(places) - numbers) <= single_precision).all():
                return 0.5 * 10.0**-places
        return 0.0

    return np.maximum(half_unit(sizes, 0), half_unit(sizes / magnitudes, 2) * magnitudes)


def _labellings(vectors: Array, lines: list[Line], size: int) -> Iterator[list[Entry]]:
    """A cell for each vector: along lines, down columns, or folded over several lines."""
    count = len(vectors)
    rows, _ = commonest_rows(lines, 1)
    if len(rows) == count + 1 and (rows.shape[1] == 1 or _is_heading(rows[0], size, 0)):
        rows = rows[1:]
    everything = np.concatenate([line.numbers for line in lines])
    layouts = []
    if rows.shape[1] == count:
        layouts.append(rows)
    if len(rows) == count:
        layouts.append(_beside_vectors(vectors, rows).T)
    if len(everything) == count or (rows.shape[1] == 1 and len(everything) % count == 0):
        layouts.append(everything.reshape(-1, count))
    for layout in layouts:
        row_numbers = len(layout) > 1 and (np.diff(layout[0]) == 1).all()
        partitions = layout[1:] if row_numbers else layout
        if len(partitions) and all(_are_cells(each, size) for each in partitions):
            yield [Labels(each) for each in partitions]


def _are_cells(numbers: Array, size: int) -> bool:
    """Numbered from 0 or from 1."""
    return any(np.isin(numbers, np.arange(size) + first).all() for first in (0, 1))


def _beside_vectors(vectors: Array, rows: Array) -> Array:
    """If the rows repeat the vectors, their other columns, in the order of the data."""
    dimension = vectors.shape[1]
    close = COARSEST * deviation(vectors)
    for first in range(rows.shape[1] - dimension + 1):
        repeated = rows[:, first : first + dimension]
        others = np.delete(rows, np.s_[first : first + dimension], axis=1)
        if np.allclose(repeated, vectors, 0, close):
            return others
        order = np.lexsort(repeated.T)[np.lexsort(vectors.T).argsort()]
        if np.allclose(repeated[order], vectors, 0, close):
            return others[order]
    return rows
