"""Which rows of a grid are data, which is the header, and which columns hold numbers."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from vqviz.signals.tables.numerals import PLAIN, Column
from vqviz.signals.tables.table import NO_ROWS, Mask, named_lines

SUMMARY = r"(?i)(grand |sub)?(totals?|sum|summe|mean|average|gesamt)\s*:?"


class Layout:
    """What is not plainly something else counts as data, to be checked as such."""

    def __init__(self, grid: pd.DataFrame) -> None:
        self.notes: list[str] = []
        self.grid = self._without_comments(grid)
        self.columns = [Column(self.grid[label]) for label in self.grid]
        self.numeric = self._numeric_columns()
        self.numbers = np.sum([column.number for column in self.numeric], axis=0)
        self.texts = np.sum([column.text for column in self.numeric], axis=0)
        self.filled = (self.grid != "").sum(axis=1).to_numpy()

        self.header, first = self._top()
        position = np.arange(len(self.grid))
        self.rows: Mask = np.ones(len(position), np.bool_)
        self._leave_out(
            (position < first) & (position != self.header), "a title or note above the table"
        )
        self.rows[:first] = False
        self._leave_out_asides(position)
        dropped = self.columns[0].cells[~self.rows]
        unsplit = dropped[dropped.str.fullmatch(rf"{PLAIN}([,;|\s]+{PLAIN})+")]
        if len(unsplit):
            raise ValueError(f"Line {unsplit.index[0]} has numbers separated unlike the others.")
        if not self.rows.any():
            raise self._no_rows()

    def _no_rows(self) -> ValueError:
        for column in self.columns:
            odd = column.cells[column.text & column.cells.str.contains("[0-9]").to_numpy()]
            if len(odd):
                return ValueError(f"{NO_ROWS} Line {odd.index[-1]} has {odd.iloc[-1][:40]!r}.")
        return ValueError(NO_ROWS)

    def _without_comments(self, grid: pd.DataFrame) -> pd.DataFrame:
        """A leading # also begins "#12" and Excel's "#N/A", which are cells like any other."""
        marked = grid[grid[0].str.match("#(?!N/A|DIV/|VALUE!|REF!|NUM!|NAME)")]
        holds_numbers = marked.apply(lambda cells: cells.str.fullmatch(PLAIN)).any(axis=1)
        comments = marked.index[marked[0].str.match(r"#(\s|#|$)") | ~holds_numbers]
        self._note(comments, "a comment, starting with #")
        filled = grid != ""
        filled.loc[comments] = False
        return grid.loc[filled.any(axis=1), filled.any()]

    def _numeric_columns(self) -> list[Column]:
        """Those with more numbers than different words: "n.d." many times over is still a gap."""
        if not any(column.number.any() for column in self.columns):
            raise self._no_rows()
        data = np.any([column.number for column in self.columns], axis=0)
        late = data & (data.cumsum() > data.sum() // 2)  # clear of any title
        numeric = [
            column
            for column in self.columns
            if (column.number[late].any() or column.number.sum() > 1)
            and column.number.sum() >= column.cells[data & column.text].nunique()
        ]
        if not numeric:
            raise self._no_rows()
        return numeric

    def _top(self) -> tuple[int | None, int]:
        """The header, if there is one, and the first row of data."""
        opening, width = self.grid.iloc[0].tolist(), len(self.numeric)
        positions = [str(k) for k in range(len(opening))]  # pandas' names for unnamed columns
        second = self.columns[0].cells.iloc[1:2].tolist()
        above_index = opening == ["", *positions[:-1]]
        printed = width > 2 and opening == [*positions[:-1], ""] and second == ["0"]
        if above_index or printed or (opening == positions and width < len(opening)):
            return 0, 1
        counts_rows = opening[0] == str(len(self.grid) - 1) and self.numbers[0] < width
        begin = int(counts_rows and len(self.grid) > 3)
        clean = begin + int(((self.numbers > 0) & (self.texts == 0))[begin:].argmax())

        # Above the first clean row, the header is the wordiest row; with one column, the last.
        wordy = [
            k for k in range(clean) if not self.numbers[k] and self.texts[k] >= max(width - 1, 1)
        ]
        wordy = [k for k in wordy if not self._is_lone_text(k)]
        header = max(wordy[::-1] if width == 1 else wordy, key=self.texts.__getitem__, default=None)
        # Below it only words are passed over. A row with a number, or only gaps, is faulty data.
        below = range(begin if header is None else header + 1, clean)
        faulty = (k for k in below if self.numbers[k] or (self.filled[k] > 1 and not self.texts[k]))
        return header, next(faulty, clean)

    def _is_lone_text(self, row: int) -> bool:
        return self.filled[row] == 1 < len(self.columns) and self.columns[0].text[row]

    def _leave_out_asides(self, position: NDArray[np.intp]) -> None:
        if self.header is not None:
            same = [
                (column.cells == column.cells.iloc[self.header]).to_numpy()
                for column in self.columns
            ]
            self._leave_out(self.rows & np.all(same, axis=0), "the header again")
        last = position[self.numbers > 0][-1]
        footer = [k for k in position[last + 1 :] if self._is_lone_text(k)]
        self._leave_out(np.isin(position, footer), "a note below the table")
        summary = np.zeros(len(position), np.bool_)
        for column in self.columns:
            summary[column.text] |= column.cells[column.text].str.fullmatch(SUMMARY).to_numpy()
        if summary.sum() <= 3:  # any more, and the word is a label
            self._leave_out(self.rows & summary & (position > last - 3), "a total, not data")

    def _leave_out(self, which: Mask, why: str) -> None:
        self._note(self.grid.index[which], why)
        self.rows[which] = False

    def _note(self, lines: pd.Index, why: str) -> None:
        if len(lines):
            self.notes.append(f"{named_lines(lines).capitalize()} left out: {why}.")
