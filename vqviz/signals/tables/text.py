"""A text file as a grid."""

import csv
import io
import json
import re
from statistics import mode

import pandas as pd

from vqviz.limits import MAX_VECTORS
from vqviz.signals.tables.table import MAX_WIDTH, TOO_LONG, TOO_WIDE, Grid, check_cells

SPARE_LINES = 1000  # for titles and notes
SPACES = " "


def text_of(content: bytes) -> str:
    text = content.decode(json.detect_encoding(content), "replace").rstrip("\x1a")
    if re.search(r"[\x00-\x08]", text):
        raise ValueError(
            "This is not a table: use CSV or other plain text, .xlsx, .npy, .npz, .mat or ARFF."
        )
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") - text.count("\n\n") > MAX_VECTORS + SPARE_LINES:
        raise ValueError(TOO_LONG)
    return text


def text_grid(text: str) -> Grid:
    text = re.sub(r"\A(sep=.)$", r"#\1", text, flags=re.MULTILINE)  # Excel's hint
    lines = [line for line in text[: 2**20].split("\n", 400)[:400] if line.strip()]
    separator = _separator([line for line in lines if not re.match(r"#\D", line)])
    width = max((len(_fields(line, separator)) for line in lines), default=1)
    if width > MAX_WIDTH or any(line.count(",") > MAX_WIDTH for line in lines):
        raise ValueError(TOO_WIDE)
    check_cells(width * text.count("\n"))
    cells = _cells(text, separator, width)
    if '"' in text:
        cells = _with_line_breaks_counted(cells, separator)
    quoted_first = all(line.startswith('"') for line in lines)
    return Grid(cells, separator, quoted_first)


def _cells(text: str, separator: str, width: int) -> pd.DataFrame:
    """With a spare column, in which a longer line further down shows itself."""
    try:
        with pd.read_csv(
            io.BytesIO(text.encode()),
            sep=r"\s+" if separator == SPACES else separator,
            names=range(width + 1),
            dtype=str,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
            chunksize=2**19 // width,
        ) as chunks:
            cells = pd.concat(chunk.apply(lambda column: column.str.strip()) for chunk in chunks)
    except pd.errors.ParserError as error:
        if longer := re.search(r"fields in line (\d+)", str(error)):
            raise ValueError(f"Line {longer[1]} is longer than the lines above it.") from error
        if opened := re.search(r"string starting at row (\d+)", str(error)):
            raise ValueError(_open_quote(int(opened[1]) + 1)) from error
        raise ValueError(f"The rows do not line up: {error}") from error
    if not isinstance(cells.index, pd.RangeIndex):  # pandas makes an index of what is left over
        raise ValueError("Line 1 is longer than the lines below it, or has a stray quote.")
    cells.index += 1
    return cells


def _with_line_breaks_counted(cells: pd.DataFrame, separator: str) -> pd.DataFrame:
    """A quoted cell may span lines, but a stray quote must not swallow rows of numbers."""
    breaks = sum(cells[label].str.count("\n") for label in cells)
    cells.index += pd.Series(breaks).cumsum().to_numpy() - breaks
    edge = r"\s" if separator == SPACES else re.escape(separator)
    number_as_a_cell = rf"(?:^|\n|{edge}) *[-+]?[0-9.][0-9.,eE+-]* *(?:$|\n|{edge})"
    for label in cells:
        spanning = cells[label][cells[label].str.contains("\n", regex=False)]
        swallowed = spanning[spanning.str.contains(number_as_a_cell)]
        if len(swallowed):
            raise ValueError(_open_quote(swallowed.index[0]))
    return cells


def _open_quote(line: int) -> str:
    return f"Line {line} opens a quote and does not close it. Remove the quote, or close it."


def _fields(line: str, separator: str) -> list[str]:
    line = " ".join(line.split()) if separator == SPACES else line
    if line.count(separator) > MAX_WIDTH:
        return line.split(separator)
    return next(csv.reader([line[:100_000]], delimiter=separator, skipinitialspace=True), [])


def _separator(lines: list[str]) -> str:
    """The first mark that splits most lines with digits. A comma may be a decimal mark instead."""
    body = [line for line in lines if re.search(r"\d", line)]
    body = body[len(body) // 2 :]  # clear of any title
    if not body:
        return SPACES
    widths = {
        mark: mode(len(_fields(line.strip().rstrip(";"), mark)) for line in body)
        for mark in "\t;|, "
    }
    for mark in "\t;|":
        split = [field.strip() for line in body for field in _fields(line, mark)]
        if widths[mark] > 1 and any(re.fullmatch(r"[^a-df-z]*\d\W*", f) for f in split):
            leftover = mark == "\t" and any(re.search(r"\d[,;]$", field) for field in split)
            if not leftover:  # as in "1,<tab>2"
                return mark
    if widths[";"] > 1 and widths[","] == 1:
        return ";"
    if widths[","] == 1:
        return SPACES
    number = r"[-+−]?\d+(,\d+)?([eE][-+]?\d+)?"
    if not all(re.fullmatch(number, word) for line in body for word in line.split() if "," in word):
        return ","
    if widths[SPACES] > 1:
        named_with_commas = any("," in line and not re.search(r"\d", line) for line in lines)
        return "," if named_with_commas else SPACES
    above = [line for line in lines if not re.fullmatch(number, line.strip())]
    if above and lines[0] == above[0] and not any("," in line for line in above):
        raise ValueError(
            f"Ambiguous: is {body[0].strip()!r} one number with a decimal comma, or two? "
            "Use a decimal point, or give both columns a name."
        )
    return ","
