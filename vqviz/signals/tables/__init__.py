"""Tables to vectors, or a message that says what is unclear.

One rule holds for every format: each number in the file is in the result, or is named in a true
note, or the file is refused.
"""

import re

import numpy as np
from numpy.typing import NDArray

from vqviz.signals.files import Source, report
from vqviz.signals.kinds import read_as
from vqviz.signals.tables import matrices
from vqviz.signals.tables.arff import ARFF, from_arff
from vqviz.signals.tables.columns import from_grid
from vqviz.signals.tables.printed import printed_grid
from vqviz.signals.tables.table import Table
from vqviz.signals.tables.text import text_grid, text_of
from vqviz.signals.tables.workbook import sheet_grid

__all__ = ["Table", "load_table", "read_table"]

NOT_UTF_8 = (
    "The file's encoding is not UTF-8 (Excel's plain CSV is Windows-1252 or the like), so signs "
    "such as £ and ö cannot be read. Save it as CSV UTF-8."
)


def read_table(source: Source) -> NDArray[np.float64]:
    """The numeric columns of a text table or workbook, or the matrix in a NumPy or MATLAB file."""
    table = load_table(source)
    report(table.notes, source)
    return table.whole()


def load_table(source: Source) -> Table:
    content = read_as("table", source)
    if content.startswith(b"\x93NUMPY"):
        return matrices.from_npy(content)
    if content.startswith(b"MATLAB 5"):
        return matrices.from_mat(content)
    if content.startswith(b"PK\3\4"):
        if matrices.is_npz(content):
            return matrices.from_npz(content)
        return from_grid(sheet_grid(content))
    text = text_of(content)
    if "\ufffd" not in text:  # which stands for a byte that is not UTF-8
        return _from_text(text)
    try:
        return _from_text(text).noting(NOT_UTF_8)
    except ValueError as error:
        raise ValueError(f"{error} {NOT_UTF_8}") from error


def _from_text(text: str) -> Table:
    if re.match(ARFF, text):
        return from_arff(text)
    return from_grid(printed_grid(text) or text_grid(text))
