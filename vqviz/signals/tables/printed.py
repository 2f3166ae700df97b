"""An array as NumPy, Python, MATLAB or JSON prints it, as a grid."""

import re

import pandas as pd

from vqviz.limits import MAX_PRINTED_BYTES
from vqviz.signals.tables.table import Grid, check_shape

OPENING = r"[^\d\[]{0,200}\[|\s*\([^,()]+,"  # the array may follow a few words
WRAPPERS = r"np\.\w+\(([^()]*)\)|, *dtype=[\w.]+|, *shape=\([\d, ]*\)|(?:np\.)?array|tensor"
NESTED = r"[\s(]*\[\s*\["
FOREIGN = r"[^-+\d.eE\s,;()\[\]naif]"  # to numbers, "nan" and "inf"
DECIMAL_COMMAS = r"\d,\d+ +[-\d]|\(-?\d+,\d+;"
ACCOUNTANTS_NEGATIVES = r"(?:\s*\(\d{1,3}(?:,\d{3})*(?:\.\d+)?\))++\s*"
INNERMOST = r"[\[(]([^\[\]()]*)[\])]"
WRAPPED = 60  # a line this long is one that NumPy wrapped, not a row


def printed_grid(text: str) -> Grid | None:
    """None if the text is not such an array."""
    opening = re.match(OPENING, text)
    if not opening:
        return None
    start = opening.end() - 1 if opening[0].endswith("[") else 0
    array = "\n" * text.count("\n", 0, start) + re.sub(WRAPPERS, r"\1", text[start:])
    if re.match(NESTED, array):
        _check_one_matrix(array)
    outside_rows = re.sub(INNERMOST, "", array)
    if re.search(FOREIGN, array) or re.search(r"\d", outside_rows):
        return None
    if re.search(DECIMAL_COMMAS, array) or re.fullmatch(ACCOUNTANTS_NEGATIVES, array):
        return None
    if len(array) > MAX_PRINTED_BYTES:
        raise ValueError(
            f"The limit for a printed array is {MAX_PRINTED_BYTES // 2**20} MB. Save it as .npy."
        )
    if "..." in array:
        line = _line_at(array, array.index("..."))
        raise ValueError(f"Line {line} has '...' in place of numbers. Save all with numpy.savetxt.")
    rows = _rows(array)
    if not rows:
        return None
    lines, width = [line for line, _ in rows], len(rows[0][1])
    for line, row in rows:
        if len(row) != width:
            raise ValueError(f"Line {line} has a row of {len(row)}, and the first has {width}.")
    check_shape(len(rows), width)
    # A header keeps the first row from being taken for one.
    header = [f"column {k + 1}" for k in range(width)]
    return Grid(pd.DataFrame([header, *(row for _, row in rows)], [0, *lines], dtype=str))


def _check_one_matrix(array: str) -> None:
    """A second array, or any other text, must not be mixed into its rows."""
    if stray := re.search(rf"\][\s,]*\][\s);]*+.|{FOREIGN}", array):
        line = _line_at(array, stray.end() - 1)
        raise ValueError(f"Line {line} is not part of one printed matrix. Give the matrix alone.")


def _line_at(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1


def _rows(array: str) -> list[tuple[int, list[str]]]:
    """Each row's line and cells."""
    rows, line, at = [], 1, 0
    for row in re.finditer(INNERMOST, array):
        line, at = line + array.count("\n", at, row.start()), row.start()
        rows.append((line, row[1]))
    if array.count("[") == len(rows) == 1:
        rows = _rows_in_one_pair_of_brackets(*rows[0])
    return [(line, cells) for line, row in rows if (cells := re.findall(r"[^\s,;]+", row))]


def _rows_in_one_pair_of_brackets(line: int, inside: str) -> list[tuple[int, str]]:
    """MATLAB ends a row with a semicolon or a new line. Any other list is one column."""
    lines = inside.split("\n")
    is_matrix = ";" in inside or (len(lines) > 1 and len(lines[0]) < WRAPPED)
    row = r"[^;]+" if is_matrix else r"[^\s,]+"
    return [(line + k, found) for k, text in enumerate(lines) for found in re.findall(row, text)]
