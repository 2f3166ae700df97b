"""Numbers as people write them: either decimal mark, grouped digits, currency, per cent."""

import numpy as np
import pandas as pd

MISSING = ("", "na", "n/a", "#n/a", "nan", "null", "none", "-", "–", "—", "?", ".", "--")
PLAIN = r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?"
_SPACING = " '’\u00a0\u202f\u2009\ufffd"  # the last stands for a no-break space that is not UTF-8


def _pattern(decimal: str, group: str) -> str:
    grouped = rf"[1-9][0-9]{{0,2}}(([{group}{_SPACING}][0-9]{{3}})+|(,[0-9]{{2}})+,[0-9]{{3}})"
    digits = rf"(({grouped}|[0-9]+)([{decimal}][0-9]*)?|[{decimal}][0-9]+)"
    return rf"[-+]?{digits}([eE][-+]?[0-9]+)?%?"


WITH_POINT, WITH_COMMA = _pattern(".", ","), _pattern(",", ".")


class Column:
    """One column's cells, each a number, missing or text."""

    def __init__(self, cells: pd.Series) -> None:
        self.cells = self.bare = cells
        self.plain = self.point = cells.str.fullmatch(PLAIN).to_numpy()
        self.missing = ~self.plain
        self.missing[~self.plain] = cells[~self.plain].str.lower().isin(MISSING)
        if not (self.plain | self.missing).all():
            self.bare = _undecorated(cells)
            self.point = self.bare.str.fullmatch(WITH_POINT).to_numpy()
        self.comma = self.bare.str.fullmatch(WITH_COMMA).to_numpy()
        self.number = self.point | self.comma
        self.text = ~self.number & ~self.missing

    def marks(self, rows: np.ndarray) -> set[str]:
        """The decimal marks that some cell in these rows cannot do without."""
        needs = {".": self.point & ~self.comma, ",": self.comma & ~self.point}
        return {mark for mark, cells in needs.items() if cells[rows].any()}

    def values(self, rows: np.ndarray, file_marks: set[str], separator: str) -> np.ndarray:
        """NaN where a cell is missing."""
        cells = self.bare[rows & self.number]
        marks = self.marks(rows) or file_marks
        if len(marks) != 1:
            # "1,234" is a thousand in English and about one in German; so is "1.234" the other way.
            doubtful = cells[cells.str.contains("[,.]" if separator == ";" or marks else ",")]
            if len(doubtful):
                raise ValueError(
                    f"Line {doubtful.index[0]} is ambiguous: in {doubtful.iloc[0]!r} the mark could"
                    " be a decimal mark or could group thousands. Save the file with commas"
                    " between columns, decimal points and no grouping."
                )
        comma = marks == {","}
        values, divisors = np.full(len(rows), np.nan), np.where(cells.str.endswith("%"), 100, 1)
        if comma or not self.plain[rows & self.number].all():
            digits = cells.str.replace(f"[{'.' if comma else ','}{_SPACING}%]", "", regex=True)
            cells = digits.str.replace(",", ".")
        values[rows & self.number] = cells.astype("double[pyarrow]").to_numpy(float) / divisors
        return values[rows]


def _undecorated(cells: pd.Series) -> pd.Series:
    for pattern, replacement in (
        ("[−–]", "-"),
        ('[\\s\u00a0\u202f]*[$€£¥₹][\\s\u00a0\u202f]*|^\'|^="|"$|[\u200b\ufeff]', ""),
        ("[\\s\u00a0\u202f]+%$", "%"),
        (r"^\((.*)\)$|^(.*[0-9])-$", r"-\1\2"),  # accountants' negatives
    ):
        cells = cells.str.replace(pattern, replacement, regex=True)
    return cells
