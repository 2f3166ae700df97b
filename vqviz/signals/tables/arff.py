"""Weka's ARFF files."""

import io
import re

import numpy as np

from vqviz.signals.tables.table import Table, check_cells, check_shape

ARFF = r"(?i)(?:\s|%.*+)*+@relation\b"
QUOTED = r"""'[^']*'|"[^"]*\""""


def from_arff(text: str) -> Table:
    """The numeric attributes."""
    from scipy.io.arff import loadarff  # slow to import

    text = text.encode("ascii", "backslashreplace").decode()  # SciPy keeps labels as bytes
    lines = _data_lines(text)
    file = io.StringIO(text)
    try:
        records, attributes = loadarff(file)
    except NotImplementedError as error:
        raise ValueError(
            "An ARFF file with string attributes cannot be read. In Weka, save it as CSV."
        ) from error
    except Exception as error:  # SciPy's parser raises many kinds
        line = text.count("\n", 0, file.tell() - 1) + 1
        raise ValueError(f"Line {line} is not valid ARFF: {error}.") from error
    kinds = dict(zip(attributes.names(), attributes.types(), strict=True))
    numeric = tuple(name for name, kind in kinds.items() if kind == "numeric")
    check_shape(len(records), len(numeric))
    notes = tuple(
        f"Column {name!r} is left out: the file declares it {kind}, not numeric."
        for name, kind in kinds.items()
        if kind != "numeric"
    )
    return Table(
        np.column_stack([records[name] for name in numeric]), numeric, np.array(lines), notes
    )


def _data_lines(text: str) -> list[int]:
    """SciPy numbers no lines, and drops the end of one that is too long."""
    width = len(re.findall(r"(?im)^[ \t]*@attribute", text))
    check_cells(width * text.count("\n"))
    lines, in_data = [], False
    for number, line in enumerate(io.StringIO(text), 1):
        if not in_data:
            in_data = line.lstrip().lower().startswith("@data")
        elif line.startswith("{"):
            raise ValueError(f"Line {number} is sparse ARFF. In Weka, save the file as CSV.")
        elif line.strip() and not line.startswith("%"):
            cells = re.findall(r"[^\s,]+", re.sub(QUOTED, "label", line))
            if len(cells) != width:
                raise ValueError(f"Line {number} has {len(cells)} values for {width} attributes.")
            lines.append(number)
    return lines
