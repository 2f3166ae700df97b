"""The numbers that a program printed, line by line.

A log is not a table: it has titles between its codebooks, and lines of any length. What its
numbers mean is left to `readings`, which knows the data.
"""

import json
import re
from typing import NamedTuple

MOST_BYTES = 20 * 2**20
NUMBER = r"[-+]?(?:(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|nan\b|inf\b)"
TOKEN = re.compile(rf"(?P<number>{NUMBER})|(?P<word>[^\W\d]\w*|[:=])")

# What is printed around numbers, and would break a row or add to it.
WRAPPING = re.compile(
    r"\b(np\.\w+|array|tensor|matrix)(?=\()|dtype=[\w.]+|\b[xyz]\d*['\"]?[ \t]*[=:]"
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
    if len(content) > MOST_BYTES:
        raise ValueError("The result is too large: the limit is 20 MB.")
    if content.startswith((b"\x93NUMPY", b"PK\3\4", b"MATLAB 5")):
        from vqviz.signals.tables import load_table  # imports pandas, which is slow

        return [Line(row, False) for row in load_table(content).values.tolist()]
    texts = [NAMED_NUMBER.sub(" title ", text) for text in _plain_text(content).split("\n")]
    runs = [_longest_run(text) for text in texts]
    rows = [k for k, numbers in enumerate(runs) if len(numbers) > 1]
    worded = [k for k in rows if "[" not in texts[k] and _starts_with_word(texts[k])]
    if len(worded) < len(rows) / 2:  # among bare rows, "Round 3 (12.5)" is a title
        for k in worded:
            runs[k] = []
    lines = [
        Line(numbers, not runs[k - 1] or "[[" in texts[k])
        for k, numbers in enumerate(runs)
        if numbers
    ]
    if not lines:
        raise ValueError("The result holds no numbers.")
    return lines


def _starts_with_word(text: str) -> bool:
    first = TOKEN.search(text)
    return bool(first and first["word"])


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
    text = re.sub(r"\]\][), ]+\(?\[", "]]\n[", text)  # a list of codebooks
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
