"""The numbers that a program printed, line by line.

A log is not a table: it has titles between its codebooks, and lines of any length. What its
numbers mean is left to `readings`, which knows the data.
"""

import json
import re
from typing import NamedTuple

MOST_NUMBERS = 2_000_000
NUMBER = r"[-+]?(?:(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|nan\b|inf\b)"
TOKEN = re.compile(rf"(?P<number>{NUMBER})|(?P<word>[^\W\d]\w*|[:=])")

# What is printed around numbers, and would break a row or add to it.
WRAPPING = re.compile(
    r"\b(np\.\w+|array|tensor|matrix)(?=\()|dtype=[\w.]+|\b[xyz]['\"]?[ \t]*[=:]"
    r"|\[\d+,\]|\[,\d+\]|^[ \t]*\[\d+\](?=[ \t]+[-\d])",  # R's row and column names
    re.MULTILINE,
)
NAMED_NUMBER = re.compile(
    rf"\b(iter[a-z]*|pass|step|stage|round|size|distortion|error|mse|after)[ :=#]+{NUMBER}"
)


class Line(NamedTuple):
    numbers: list[float]
    after_break: bool  # a title or a blank line stands above it, or it opens an array


def lines_of(content: bytes) -> list[Line]:
    if content.startswith((b"\x93NUMPY", b"PK\3\4", b"MATLAB 5")):
        from vqviz.signals.tables import load_table  # imports pandas, which is slow

        return [Line(row, False) for row in load_table(content).values.tolist()]
    lines, after_break, count = [], False, 0
    for text in _plain_text(content).split("\n"):
        numbers = _longest_run(NAMED_NUMBER.sub(" title ", text))
        if numbers:
            lines.append(Line(numbers, after_break or "[[" in text))
        after_break = not numbers
        count += len(numbers)
        if count > MOST_NUMBERS:
            raise ValueError(f"The result is too long: the limit is {MOST_NUMBERS:,} numbers.")
    if not lines:
        raise ValueError("The result holds no numbers.")
    return lines


def _plain_text(content: bytes) -> str:
    text = content.decode(json.detect_encoding(content), "replace").lower().replace("−", "-")
    if re.search(r"[\x00-\x08]", text):
        raise ValueError("The result must be plain text, .xlsx, .npy or .mat.")
    if re.search(r"[\d.\],]\s+\.\.\.,?\s+[-\d\[]", text):
        raise ValueError("The result was shortened with '...' when printed. Save it to a file.")
    if re.search(r"e[-+]\d+ \*|columns \d+ through", text):
        raise ValueError("MATLAB scaled or folded this display. Save it with writematrix.")
    text = WRAPPING.sub(" ", re.sub(r"\r*\n|\r", "\n", text))
    if _has_decimal_commas(text):
        text = re.sub(r"(?<=\d),(?=\d)", ".", text)
    # NumPy folds a long row over several lines.
    return re.sub(r"\[[^\[\]]*\]", lambda row: row[0].replace("\n", " "), text)


def _has_decimal_commas(text: str) -> bool:
    """With no decimal point anywhere, and something else between the numbers of a row."""
    if re.search(r"\d\.\d|\d,\d+,\d|\[", text):
        return False
    gap = r"""(?:[ \t;|]+|, |",")"""
    return bool(re.search(rf"\d,\d+{gap}-?\d+,\d|\d,\d+[\t;] *-?\d|\d[\t;] *-?\d+,\d", text))


def _longest_run(text: str) -> list[float]:
    """Of numbers with no word or colon between them: 1.5 and 2.5 in "codeword 3: 1.5 2.5"."""
    runs: list[list[float]] = [[]]
    for token in TOKEN.finditer(text):
        if token["number"]:
            runs[-1].append(float(token["number"]))
        elif runs[-1]:
            runs.append([])
    return max(reversed(runs), key=len)
