"""A text or Excel file as a grid of strings, indexed by line number."""

import csv
import io
import json
import re
import zipfile
from collections import Counter
from itertools import zip_longest

import pandas as pd

from vqviz.signals.files import MAX_COLUMNS, MAX_ROWS

MAX_WIDTH = 4 * MAX_COLUMNS  # text columns count too
MAX_CELLS, MAX_SHEET_BYTES = 52_000_000, 200 * 2**20
SPARE_LINES = 1000  # for titles and notes
SPACES = " "
UNCALCULATED = rb'<c r="\w+"( s="\d+")?><f>[^<]*</f>(<v ?/>|<v></v>)?</c>'
TOO_LONG = f"The table has too many rows: the limit is {MAX_ROWS:,}."
TOO_WIDE = f"The table has too many columns: the limit is {MAX_COLUMNS} of numbers."


def text_grid(content: bytes) -> tuple[pd.DataFrame, str]:
    """The grid, and the separator that made it."""
    text = content.decode(json.detect_encoding(content), "replace").rstrip("\x1a")
    if re.search(r"[\x00-\x08]", text):
        raise ValueError("This is not a table: use CSV or other plain text, .xlsx or .npy.")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") - text.count("\n\n") > MAX_ROWS + SPARE_LINES:
        raise ValueError(TOO_LONG)
    text = re.sub(r"\A(sep=.)$", r"#\1", text, flags=re.MULTILINE)  # Excel's hint
    lines = [line for line in text[: 2**20].split("\n", 400)[:400] if line.strip()]
    separator = _separator([line for line in lines if not re.match(r"#\D", line)])
    width = max((len(_fields(line, separator)) for line in lines), default=1)
    if width > MAX_WIDTH or any(line.count(",") > MAX_WIDTH for line in lines):
        raise ValueError(TOO_WIDE)
    _check_cells(width * text.count("\n"))
    try:
        with pd.read_csv(
            io.BytesIO(text.encode()),
            sep=r"\s+" if separator == SPACES else separator,
            names=range(width + 1),
            index_col=False,
            dtype=str,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
            chunksize=2**19 // width,
        ) as chunks:
            grid = pd.concat(chunk.apply(lambda cells: cells.str.strip()) for chunk in chunks)
    except pd.errors.ParserError as error:
        cause = str(error).rpartition("C error: ")[2].strip()
        raise ValueError(f"The rows do not line up, or a quote is not closed: {cause}.") from error
    grid.index += 1
    return grid, separator


def _check_cells(count: int) -> None:
    if count > MAX_CELLS:
        raise ValueError(f"The table has too many cells: the limit is {MAX_CELLS:,}.")


def _fields(line: str, separator: str) -> list[str]:
    line = " ".join(line.split()) if separator == SPACES else line
    if line.count(separator) > MAX_WIDTH:
        return line.split(separator)
    return next(csv.reader([line[:100_000]], delimiter=separator, skipinitialspace=True), [])


def _separator(lines: list[str]) -> str:
    """The first mark that splits most lines with digits. A comma may be a decimal mark instead."""
    body = [line for line in lines if re.search(r"\d", line)]
    body = body[len(body) // 2 :]  # clear of any title
    widths = {
        mark: Counter(len(_fields(line.strip().rstrip(";"), mark)) for line in body).most_common(1)[
            0
        ][0]
        for mark in ("\t;|, " if body else "")
    }
    for mark in "\t;|":
        split = [field.strip() for line in body for field in _fields(line, mark)]
        if widths.get(mark, 1) > 1 and any(re.fullmatch(r"[^a-df-z]*\d\W*", f) for f in split):
            leftover = mark == "\t" and any(re.search(r"\d[,;]$", field) for field in split)
            if not leftover:  # as in "1,<tab>2"
                return mark
    if widths.get(";", 1) > 1 and widths[","] == 1:
        return ";"
    if widths.get(",", 1) == 1:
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


def sheet_grid(content: bytes) -> pd.DataFrame:
    """The one sheet of a workbook that holds numbers."""
    from openpyxl import load_workbook  # slow to import

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            unpacked = sum(entry.file_size for entry in archive.infolist())
            if unpacked > MAX_SHEET_BYTES:
                raise OverflowError("it unpacks to over 200 MB; save it as CSV")
            parts = (archive.read(name) for name in archive.namelist() if "worksheets/" in name)
            if any(re.search(UNCALCULATED, part) for part in parts):
                raise ValueError(
                    "its formulas have no values yet; open and save it in a spreadsheet"
                )
        sheets = {}
        for sheet in load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()  # writers often state them wrongly
            rows = {}
            for line, row in enumerate(sheet.iter_rows(values_only=True), 1):
                if len(row) > MAX_WIDTH or line > MAX_ROWS:
                    raise OverflowError(f"the limit is {MAX_COLUMNS} columns and {MAX_ROWS:,} rows")
                rows[line] = ["" if value is None else str(value).strip() for value in row]
            if any(re.fullmatch(r"[-\d.,]*\d", cell) for row in rows.values() for cell in row):
                sheets[sheet.title] = rows
    except OverflowError as error:
        raise ValueError(f"The workbook is too large: {error}.") from error
    except Exception as error:  # zip, XML and openpyxl each raise their own kinds
        raise ValueError(f"This is not a readable .xlsx workbook: {error}.") from error
    if len(sheets) != 1:
        found = f"{len(sheets)} sheets with numbers ({', '.join(sheets) or 'none'})"
        raise ValueError(f"The workbook has {found}. Save the one to use by itself.")
    (rows,) = sheets.values()
    _check_cells(len(rows) * max(map(len, rows.values())))
    return pd.DataFrame(
        dict(enumerate(zip_longest(*rows.values(), fillvalue=""))), list(rows), dtype=str
    )
