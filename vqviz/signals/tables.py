"""Tables to vectors, or a message that says what is unclear."""

import io
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from vqviz.signals.files import MAX_COLUMNS, MAX_ROWS, Source, read_bytes
from vqviz.signals.grids import TOO_LONG, TOO_WIDE, sheet_grid, text_grid
from vqviz.signals.layout import NO_ROWS, Layout, Mask
from vqviz.signals.numerals import PLAIN, Column

HEADINGS = ("id", "name", "sample", "label", "class", "index", "key", "country", "wavelength")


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


def read_table(source: Source) -> NDArray[np.float64]:
    """The numeric columns of a CSV or other text table, an .xlsx workbook or an .npy array."""
    return load_table(source).whole()


def load_table(source: Source) -> Table:
    content = read_bytes(source)
    if content.startswith(b"\x93NUMPY"):
        return _from_npy(content)
    grid, separator = (
        (sheet_grid(content), "") if content.startswith(b"PK\3\4") else text_grid(content)
    )
    return _from_layout(Layout(grid), separator)


def _check_shape(rows: int, columns: int) -> None:
    if rows > MAX_ROWS or columns > MAX_COLUMNS:
        raise ValueError(TOO_LONG if rows > MAX_ROWS else TOO_WIDE)
    if not rows or not columns:
        raise ValueError(NO_ROWS)


def _from_npy(content: bytes) -> Table:
    file, npy = io.BytesIO(content), np.lib.format
    try:
        first_version = npy.read_magic(file) == (1, 0)
        read_header = npy.read_array_header_1_0 if first_version else npy.read_array_header_2_0
        shape, fortran, dtype = read_header(file)
    except Exception as error:  # the header is Python source, parsed by several modules
        raise ValueError(f"The .npy file is damaged: {error}.") from error
    if dtype.kind not in "biuf":
        kind = "pickled objects, which are never loaded" if dtype.hasobject else dtype
        raise ValueError(f"The .npy file must hold plain numbers, not {kind}.")
    if len(shape) not in (1, 2) or min(shape) < 0:
        raise ValueError(f"The .npy file must hold rows and columns, not shape {shape}.")
    rows, columns = (*shape, 1)[:2]
    _check_shape(rows, columns)
    if len(content) - file.tell() < rows * columns * dtype.itemsize:
        raise ValueError("The .npy file is truncated.")
    flat = np.frombuffer(content, dtype, rows * columns, file.tell())
    values = flat.reshape((rows, columns), order="F" if fortran else "C").astype(float, order="C")
    return Table(values, tuple(f"column {k + 1}" for k in range(columns)), np.arange(rows) + 1)


def _from_layout(layout: Layout, separator: str) -> Table:
    rows, numeric, notes = layout.rows, layout.numeric, layout.notes
    _check_shape(int(rows.sum()), len(numeric))
    marks = set().union(*(column.marks(rows) for column in numeric))
    kept = {}
    for position, (name, column) in enumerate(zip(layout.names(), layout.columns, strict=True)):
        label = name or f"column {position + 1}"
        label += f" ({position + 1})" if label in kept else ""
        if column not in numeric:
            _check_text(column.cells[rows & ~column.missing], label)
            why = "it is empty" if column.missing[rows].all() else "it holds text"
            notes.append(f"Column {label!r} is left out: {why}.")
            continue
        _check_numbers(column, rows, label)
        values = column.values(rows, marks, separator)
        unnamed = position == 0 and layout.header is not None and name in ("", "Unnamed: 0")
        if unnamed and len(numeric) > 1 and _numbers_rows(values):
            notes.append("The first column is left out: it has no name, and numbers the rows.")
        else:
            kept[label] = values
    table = np.column_stack(list(kept.values()))
    if layout.header is None:
        _check_first_row(layout.grid.iloc[np.flatnonzero(rows)[:50]], table)
    return Table(table, tuple(kept), layout.grid.index.to_numpy()[rows], tuple(notes))


def _numbers_rows(values: NDArray[np.float64]) -> bool:
    """As pandas' index does, even after filtering or shuffling."""
    if (values % 1).any() or len(np.unique(values)) < len(values):
        return False
    if (np.diff(values) > 0).all() or np.ptp(values) == len(values) - 1:
        return True
    raise ValueError(
        "The first column is ambiguous: with no name, it may number the rows. Name it or remove it."
    )


def _check_numbers(column: Column, rows: Mask, label: str) -> None:
    strays = column.cells[rows & column.text]
    if len(strays):
        raise ValueError(
            f"Line {strays.index[0]} has {strays.iloc[0][:40]!r} in column {label!r}, among "
            "numbers. Correct it or remove the line."
        )
    if len(column.marks(rows)) > 1:
        line = column.cells.index[rows & column.comma & ~column.point][0]
        raise ValueError(f"Column {label!r} mixes decimal points and commas: see line {line}.")


def _check_text(cells: pd.Series, label: str) -> None:
    """A column is left out as text only if it is not mostly measurements in disguise."""
    prefix, unit = r"[^\w\s#]{0,2}|EUR|USD|GBP|CHF|JPY", r"[^\s0-9:/.-][^\s0-9]{0,11}[23]?|#.*"
    measurement = rf"({prefix})\s*({PLAIN}|[0-9]+,[0-9]+)\s*({unit})?"
    if len(cells) and cells.str.fullmatch(measurement).mean() > 0.7:
        odd = cells[~cells.str.fullmatch(PLAIN)]
        if len(odd) and not odd.str.fullmatch(r"[0-9]+(st|nd|rd|th|[A-Z])").all():
            raise ValueError(
                f"Column {label!r} holds numbers with units or other marks, such as "
                f"{odd.iloc[0]!r} on line {odd.index[0]}. Keep only the numbers."
            )


def _check_first_row(cells: pd.DataFrame, table: NDArray[np.float64]) -> None:
    """Without a header of words, the first row may still be one of numbers, or give the shape."""
    first, (count, width) = table[0], table.shape
    if width < 2 or count < 3:
        return
    whole = ~cells.apply(lambda column: column.str.contains("[0-9][.,eE]")).any(axis=1)
    counts_up = (np.diff(first) == 1).all() and whole.iloc[0]
    positions = counts_up and first[0] == 0 and not whole.iloc[1:].any()
    years = counts_up and 1900 <= first[0] <= 2100 and not (np.abs(table[1] - first) < 200).all()
    labelled = whole.iloc[0] and (np.diff(first) > 0).all() and cells.iloc[0, 0].lower() in HEADINGS
    if positions or years or labelled or (count > 10 and first.tolist() == [count - 1, width]):
        raise ValueError(
            f"Line {cells.index[0]} is ambiguous: it could be data, column names or the table's "
            "size. Put a header of words at the top, and keep the line only if it is data."
        )
