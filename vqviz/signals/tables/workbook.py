"""An Excel workbook as a grid."""

import io
import re
import zipfile
from itertools import zip_longest

import pandas as pd

from vqviz.limits import MAX_DIMENSION, MAX_VECTORS
from vqviz.signals.tables.table import MAX_WIDTH, Grid, check_cells

MAX_SHEET_BYTES = 200 * 2**20
NUMBER = r"-?[\d.,]*\d(e[-+]\d+)?"
UNCALCULATED = rb'<c r="\w+"( s="\d+")?><f>[^<]*</f>(<v ?/>|<v></v>)?</c>'


def sheet_grid(content: bytes) -> Grid:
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
                if len(row) > MAX_WIDTH or line > MAX_VECTORS:
                    raise OverflowError(
                        f"the limit is {MAX_DIMENSION} columns and {MAX_VECTORS:,} rows"
                    )
                rows[line] = ["" if value is None else str(value).strip() for value in row]
            if any(re.fullmatch(NUMBER, cell) for row in rows.values() for cell in row):
                sheets[sheet.title] = rows
    except OverflowError as error:
        raise ValueError(f"The workbook is too large: {error}.") from error
    except Exception as error:  # zip, XML and openpyxl each raise their own kinds
        raise ValueError(f"This is not a readable .xlsx workbook: {error}.") from error
    if len(sheets) != 1:
        found = f"{len(sheets)} sheets with numbers ({', '.join(sheets) or 'none'})"
        raise ValueError(f"The workbook has {found}. Save the one to use by itself.")
    (rows,) = sheets.values()
    check_cells(len(rows) * max(map(len, rows.values())))
    columns = dict(enumerate(zip_longest(*rows.values(), fillvalue="")))
    return Grid(pd.DataFrame(columns, list(rows), dtype=str))
