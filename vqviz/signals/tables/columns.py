"""From a grid's columns to a table: each is read as numbers, left out with a note, or refused."""

import re

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from vqviz.signals.tables.layout import Layout
from vqviz.signals.tables.numerals import Column
from vqviz.signals.tables.table import Grid, Mask, Table, check_shape, named_lines

HEADINGS = ("id", "name", "sample", "label", "class", "index", "key", "country", "wavelength")
DIGITS = r"[-+]?[.,]?[0-9][0-9.,]*(?:[eEdD][-+]?[0-9]+)?"
# Numbers that the reader could not take apart, or could not strip of a unit or sign.
SEVERAL_NUMBERS = rf"[\[({{\s]*{DIGITS}(?:[\s,;|()\[\]{{}}]+{DIGITS})*[\s,;\])}}]*"
MEASUREMENT = (
    rf"(?:[^\w\s#]{{0,2}}|EUR|USD|GBP|CHF|JPY)\s*{DIGITS}\s*"
    r"(?:[^\s0-9:/.-][^\s0-9]{0,11}[23]?|#.*)?"
)
NUMBER_WITHIN = r"(?:^|[^A-Za-z0-9_])[0-9]"  # "p1" is a word, but not "x=1"
NUMBERED_WORD = r"[^0-9]*[A-Za-z][ ._]?[0-9]+"  # "Sample 2"
LABEL = r"[0-9]+(?:st|nd|rd|th|[A-Z])|[0-9]+(?:\.[0-9]+){2,}"  # 1st, 12B, 31.12.2026


def from_grid(grid: Grid) -> Table:
    layout = Layout(grid.cells)
    rows, notes = layout.rows, layout.notes
    names = _names(layout, grid)
    numeric = [column for column in layout.columns if _is_numeric(column, layout)]
    check_shape(int(rows.sum()), len(numeric))
    _check_lengths(layout, names)
    marks = set().union(*(column.marks(rows) for column in numeric))
    kept = {}
    for position, (name, column) in enumerate(zip(names, layout.columns, strict=True)):
        label = name or f"column {position + 1}"
        while label in kept:
            label += f" ({position + 1})"
        if column not in numeric:
            notes.append(f"Column {label!r} is left out: {_why_left_out(column, rows, label)}.")
            continue
        _check_numbers(column, rows, label)
        values = column.values(rows, marks, grid.separator)
        unnamed = position == 0 and layout.header is not None and name in ("", "Unnamed: 0")
        if unnamed and len(numeric) > 1 and _numbers_rows(values, grid):
            notes.append("The first column is left out: it has no name, and numbers the rows.")
        else:
            kept[label] = values
    table = np.column_stack(list(kept.values()))
    if layout.header is None:
        notes += _doubts_on_first_row(layout.grid.iloc[np.flatnonzero(rows)[:50]], table, grid)
    elif any(re.search(NUMBER_WITHIN, n) and not re.fullmatch(NUMBERED_WORD, n) for n in names):
        notes.append(f"Line {layout.grid.index[layout.header]} is taken for the columns' names.")
    return Table(table, tuple(kept), layout.grid.index.to_numpy()[rows], tuple(notes))


def _is_numeric(column: Column, layout: Layout) -> bool:
    """Now that the rows are known, so is any column with as many numbers as words in them."""
    numbers, words = column.number[layout.rows].sum(), column.text[layout.rows].sum()
    return column in layout.numeric or bool(numbers >= max(words, 1))


def _names(layout: Layout, grid: Grid) -> list[str]:
    """A name for each column, which may be empty."""
    if layout.header is None:
        return [""] * len(layout.columns)
    names = layout.grid.iloc[layout.header].tolist()
    first, last = layout.columns[0], layout.columns[-1]
    one_short = not names[-1] and all(names[:-1]) and (last.cells[layout.rows] != "").mean() > 0.5
    if one_short and _holds_row_names(first, layout, grid):  # R gives them no heading
        return ["", *names[:-1]]
    return names


def _holds_row_names(first: Column, layout: Layout, grid: Grid) -> bool:
    cells = first.cells[layout.rows]
    if not cells.is_unique:
        return False
    if first.text[layout.rows].all():
        return True
    if not cells.str.fullmatch("[0-9]{1,15}").all():
        return False
    numbers = cells.astype(int)
    counts = len(cells) > 1 and numbers.max() - numbers.min() == len(cells) - 1
    measured = layout.columns[1].cells[layout.rows].str.contains("[.,]").any()
    return grid.quoted_first or counts or (measured and numbers.is_monotonic_increasing)


def _numbers_rows(values: NDArray[np.float64], grid: Grid) -> bool:
    """As pandas' index and R's row names do, even after filtering or shuffling."""
    if (values % 1).any() or len(np.unique(values)) < len(values):
        return False
    if grid.quoted_first or (np.diff(values) > 0).all() or np.ptp(values) == len(values) - 1:
        return True
    raise ValueError(
        "The first column is ambiguous: with no name, it may number the rows. Name it or remove it."
    )


def _check_lengths(layout: Layout, names: list[str]) -> None:
    """Numbers past the last name, on only some of the lines, make those lines too long."""
    for name, column in zip(names[::-1], layout.columns[::-1], strict=True):
        filled = (column.cells != "").to_numpy()[layout.rows]
        if name or filled.mean() > 0.5:
            return
        if (extra := column.number & layout.rows).any():
            line = column.cells.index[extra.argmax()]
            raise ValueError(
                f"Line {line} has more cells than the other lines: it is longer by "
                f"{column.cells[extra].iloc[0]!r}. Correct it, or remove it if it is not data."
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


def _why_left_out(column: Column, rows: Mask, label: str) -> str:
    """Raises if the column is mostly numbers in disguise."""
    filled, words = column.cells[rows & ~column.missing], column.cells[rows & column.text]
    if not len(filled):
        return "it is empty"
    disguised = words[words.str.fullmatch(f"(?:{MEASUREMENT})|(?:{SEVERAL_NUMBERS})")]
    disguised = disguised[~disguised.str.fullmatch(LABEL)]
    if len(disguised) > 0.7 * len(words):
        raise ValueError(
            f"Column {label!r} holds numbers with units or other marks, such as "
            f"{disguised.iloc[0][:40]!r} on line {disguised.index[0]}. Keep only the numbers."
        )
    with_numbers = words[words.str.contains(NUMBER_WITHIN)]
    if len(with_numbers):
        example, line = with_numbers.iloc[0][:40], with_numbers.index[0]
        return f"it has cells that are not single numbers, such as {example!r} on line {line}"
    if (numbers := rows & column.number).any():
        lines = named_lines(column.cells.index[numbers])
        return f"it has words, and so its numbers on {lines} are taken for names"
    return "it holds text"


def _doubts_on_first_row(cells: pd.DataFrame, table: NDArray[np.float64], grid: Grid) -> list[str]:
    """Without a header of words, the first row may still be one of numbers, or give the shape."""
    first, (count, width) = table[0], table.shape
    if count < 2:
        return []
    whole = ~cells.apply(lambda column: column.str.contains("[0-9][.,eE]")).any(axis=1)
    alone_whole = whole.iloc[0] and not whole.iloc[1:].any()
    counts_up = whole.iloc[0] and (np.diff(first) == 1).all()
    positions = counts_up and first[0] == 0  # pandas names unnamed columns 0, 1, 2…
    # Points made up for an exercise often begin so too, but they are small or typed with spaces.
    made_up = not alone_whole and (np.abs(table).max() < 10 or grid.separator in (" ", ""))
    years = counts_up and 1900 <= first[0] <= 2100 and not (np.abs(table[1] - first) < 200).all()
    labelled = whole.iloc[0] and (np.diff(first) > 0).all() and cells.iloc[0, 0].lower() in HEADINGS
    shape = (count > 10 or alone_whole) and first.tolist() == [count - 1, width]
    line = cells.index[0]
    if width > 1 and ((positions and not made_up) or years or labelled or shape):
        raise ValueError(
            f"Line {line} is ambiguous: it could be data, column names or the table's size. "
            "Put a header of words at the top, and keep the line only if it is data."
        )
    if positions and (width > 1 or alone_whole):
        return [f"Line {line} is read as data. Remove it if it only numbers the columns."]
    return []
