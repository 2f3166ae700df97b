"""A table of results. Its cells are numbers, and its headings hold the units."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple


class Column(NamedTuple):
    heading: str
    values: Sequence[Any]  # None leaves a cell empty
    form: str = ""  # how a number is printed, such as ",.1f"

    def printed(self) -> list[str]:
        unusual = {None: "", math.inf: "∞"}  # a lossless file's PSNR is infinite
        return [unusual[v] if v in unusual else format(v, self.form) for v in self.values]


@dataclass(frozen=True)
class Report:
    title: str
    columns: Sequence[Column]
    about: str = ""  # the data that it was measured on

    def markdown(self) -> str:
        columns = [[column.heading, *column.printed()] for column in self.columns]
        widths = [max(map(len, column)) for column in columns]
        rows = [
            [cell.rjust(width) for cell, width in zip(row, widths, strict=True)]
            for row in zip(*columns, strict=True)
        ]
        rows.insert(1, [":".rjust(width, "-") for width in widths])
        return "\n".join(f"| {' | '.join(row)} |" for row in rows)
