"""Every number in a file is in the result, or is named in a true note, or is refused by line.

Each test table holds numbers that all differ, and is spoiled as people and programs spoil tables.
"""

import re
from dataclasses import dataclass

import numpy as np

from vqviz.signals.tables import load_table

WORDS = ["ash", "beech", "cedar", "elm", "fir", "larch", "oak", "pine"]


@dataclass
class Number:
    value: float
    form: str = "{}"

    def __str__(self):
        return self.form.format(self.value)


def spoiled_table(rng, least_width):
    """Rows of cells, each a Number or a word."""
    whole = rng.rand() < 0.3
    values = iter(rng.permutation(np.arange(11, 400)).tolist())

    def numbers(count):
        return [Number(next(values) + (0 if whole else 0.5)) for _ in range(count)]

    width = rng.randint(least_width, 4)
    rows = [numbers(width) for _ in range(rng.randint(2, 8))]
    header = ["x", "y", "z"][:width]
    if rng.rand() < 0.4:
        at = rng.choice([0, width])
        for row, word in zip([header, *rows], ["name", *WORDS], strict=False):
            row.insert(at, word)
    if rng.rand() < 0.5:
        rows.insert(0, header)

    for _ in range(rng.randint(1, 4)):
        k = rng.randint(len(rows))
        row, j = rows[k], rng.randint(len(rows[k]))
        match rng.randint(11):
            case 0:  # a longer line
                row += numbers(rng.randint(1, 4))
            case 1 if len(row) > 1:  # a shorter one
                del row[j]
            case 2:  # parameters above, or a line in between
                rows.insert(rng.choice([0, k]), numbers(rng.randint(1, 6)))
            case 3:
                rows.insert(rng.choice([0, k, len(rows)]), ["Source", *numbers(rng.randint(2))])
            case 4:
                row[j] = rng.choice(["n.d.", "NA", "other"])
            case 5:  # a number among names
                (row[j],) = numbers(1)
            case 6:  # stray quotes
                for other in (row, rows[rng.randint(len(rows))]):
                    other[0] = marked(other[0], '"{}')
            case 7:  # brackets round every line
                for other in rows:
                    other[0] = marked(other[0], "[{}")
                    other[-1] = marked(other[-1], "{}]")
            case 8:  # a unit or sign down a column
                form = rng.choice(["{}kg", "~{}", "x={}", "<{}>"])
                for other in rows[rng.randint(2) :]:
                    other[-1] = marked(other[-1], form)
            case 9:
                row[0] = marked(row[0], "#{}")
            case 10:
                rows.append(["Total", *numbers(width)])
    return rows


def marked(cell, form):
    if isinstance(cell, Number):
        return Number(cell.value, form.format(cell.form))
    return form.format(cell)


def lines_left_out(notes):
    lines = set()
    for note in notes:
        listed = re.match(r"Lines? (.*) (?:left out|is taken for)", note) or re.search(
            r"on lines? (.*) are", note
        )
        for first, last in re.findall(r"(\d+)(?:–(\d+))?", listed[1] if listed else ""):
            lines.update(range(int(first), int(last or first) + 1))
    return lines


def outcome(seed):
    separator = ",;\t "[seed % 4]
    # In a single column, "12,345" is fairly read as one number.
    rows = spoiled_table(np.random.RandomState(seed), least_width=2 if separator == "," else 1)
    text = "\n".join(separator.join(map(str, row)) for row in rows)
    try:
        table = load_table(text.encode())
    except ValueError as error:
        assert re.search(r"[Ll]ine \d|no rows of numbers", str(error)), (text, error)
        return "refused"
    text_columns = [note for note in table.notes if "it holds text" in note]
    worded = {j for row in rows for j, cell in enumerate(row) if isinstance(cell, str)}
    assert len(text_columns) <= len(worded), (text, text_columns)
    named = lines_left_out(table.notes)
    for line, row in enumerate(rows, 1):
        for position, cell in enumerate(row):
            if not isinstance(cell, Number) or line in named:
                continue
            read = cell.value in table.values
            assert read or column_is_named(table, cell, position), (text, cell, table)
    return "noted" if table.notes else "read"


def column_is_named(table, cell, position):
    """By a note that is true of this cell: "it holds text" never is."""
    notes = " ".join(table.notes)
    is_row_name = position == 0 and cell.value % 1 == 0 and "numbers the rows" in notes
    return is_row_name or "cells that are not single numbers" in notes


def test_no_number_is_lost_in_silence():
    outcomes = [outcome(seed) for seed in range(300)]
    assert min(map(outcomes.count, ("read", "noted", "refused"))) > 10
