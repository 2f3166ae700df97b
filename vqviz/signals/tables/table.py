"""A table as cells of text and as numbers, and how large it may be."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from vqviz.limits import MAX_CELLS, MAX_DIMENSION, MAX_VECTORS

MAX_WIDTH = 4 * MAX_DIMENSION  # text columns count too
TOO_LONG = f"The table has too many rows: the limit is {MAX_VECTORS:,}."
TOO_WIDE = f"The table has too many columns: the limit is {MAX_DIMENSION} of numbers."
NO_ROWS = "The table has no rows of numbers. Check what separates its columns."
MOST_RANGES = 10  # of lines, in one note

Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Grid:
    cells: pd.DataFrame  # strings, indexed by line number
    separator: str = ""
    quoted_first: bool = False  # the first cell of each line was in quotes


@dataclass(frozen=True)
class Table:
    values: NDArray[np.float64]  # the numeric columns; NaN where a cell is missing
    columns: tuple[str, ...]
    lines: NDArray[np.int64]  # where each row stands in the file
    notes: tuple[str, ...] = ()  # what was left out, and why

    def whole(self) -> NDArray[np.float64]:
        """The values, provided that none is missing."""
        gaps = ~np.isfinite(self.values)
        if gaps.any():
            row, column = divmod(int(gaps.argmax()), gaps.shape[1])
            raise ValueError(
                f"Line {self.lines[row]} has a missing, NaN or infinite value in column "
                f"{self.columns[column]!r}. Fill it in or remove the row."
            )
        return self.values

    def noting(self, *notes: str) -> "Table":
        return replace(self, notes=(*self.notes, *notes))


def check_shape(rows: int, columns: int) -> None:
    if rows > MAX_VECTORS:
        raise ValueError(TOO_LONG)
    if columns > MAX_DIMENSION:
        raise ValueError(f"{TOO_WIDE} If its columns are the vectors, transpose it.")
    if not rows or not columns:
        raise ValueError(NO_ROWS)
    check_cells(rows * columns)


def check_cells(count: int) -> None:
    if count > MAX_CELLS:
        raise ValueError(f"The table has too many cells: the limit is {MAX_CELLS:,}.")


def named_lines(lines: Sequence[int] | pd.Index) -> str:
    """Such as "line 4" or "lines 1–3, 7"."""
    numbers = np.asarray(lines)
    runs = np.split(numbers, np.flatnonzero(np.diff(numbers) > 1)[:MOST_RANGES] + 1)
    named = [f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs[:MOST_RANGES]]
    more = f" and {len(runs[-1]):,} more" if len(runs) > MOST_RANGES else ""
    return f"{'line' if len(numbers) == 1 else 'lines'} {', '.join(named)}{more}"
