"""Numbers as CSV: any table, a codebook, a run's trace, and every decision of a pass."""

import csv
import io
import zipfile
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from vqviz.lbg.distance import Array
from vqviz.lbg.record.run import Run
from vqviz.lbg.rules import EVENTS
from vqviz.studies.report import Report

MAX_DECISIONS = 17_000_000
SPREADSHEET_ROWS = 1_000_000  # a longer log comes zipped
BATCH = 500_000


def csv_file(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> bytes:
    file = io.StringIO()
    csv.writer(file).writerows([_as_text(cell) for cell in row] for row in (header, *rows))
    return file.getvalue().encode("utf-8-sig")  # the mark makes Excel read it as UTF-8


def _as_text(cell: Any) -> Any:
    """A spreadsheet would run a name that starts like a formula."""
    formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if formula and cell.strip("+-0123456789.%") else cell


def report_csv(report: Report) -> bytes:
    """Every row names its data, so that files can be joined and still be told apart."""
    header = [column.heading for column in report.columns]
    rows = zip(*(column.values for column in report.columns), strict=True)
    if report.about:
        return csv_file([*header, "Data"], ([*row, report.about] for row in rows))
    return csv_file(header, rows)


def codebook_csv(codebook: Array, axes: Sequence[str] = ()) -> bytes:
    return csv_file(axes or [f"c{m}" for m in range(codebook.shape[1])], codebook.tolist())


def trace_csv(run: Run) -> bytes:
    """The codebook that every pass searched with."""
    header = ["pass", "phase", "distortion", "codeword", "vectors", "fixed"]
    rows = (
        [index, p.phase, p.distortion, k, int(count), int(p.fixed[k]), *p.codebook[k].tolist()]
        for index, p in enumerate(run.passes)
        for k, count in enumerate(np.bincount(p.labels, minlength=p.size))
    )
    return csv_file(header + [f"c{m}" for m in range(run.vectors.shape[1])], rows)


def decision_log(run: Run, index: int) -> tuple[str, bytes]:
    """A file name and its content: a row for each vector and codeword, in the order decided."""
    count, size = len(run.vectors), run.passes[index].size
    if count * size > MAX_DECISIONS:
        raise ValueError(
            f"This pass made {count * size:,} decisions; a log holds {MAX_DECISIONS:,}."
        )
    name, file = f"decisions-pass-{index}.csv", io.BytesIO()
    if count * size <= SPREADSHEET_ROWS:
        _write_decisions(run, index, file)
        return name, file.getvalue()
    with (
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open(name, "w", force_zip64=True) as entry,
    ):
        _write_decisions(run, index, entry)
    return f"{name}.zip", file.getvalue()


def _write_decisions(run: Run, index: int, file: Any) -> None:
    import pyarrow.csv  # many times faster than the csv module, but slow to import

    count, size = len(run.vectors), run.passes[index].size
    fates = pyarrow.array([event.fate for event in EVENTS])
    for first in range(0, count, BATCH // size):
        vectors = np.arange(first, min(first + BATCH // size, count))
        searches = run.searches(index, vectors)
        entries = np.concatenate([searches.spelled_out(k) for k in range(len(vectors))])
        columns = {"vector": np.repeat(vectors, size), "codeword": entries["codeword"].copy()}
        columns["fate"] = fates.take(entries["event"].copy())
        columns |= {field: entries[field].copy() for field in ("components", "value", "bound")}
        part, options = (
            io.BytesIO(),
            pyarrow.csv.WriteOptions(include_header=not first, quoting_style="none"),
        )
        pyarrow.csv.write_csv(pyarrow.table(columns), part, options)
        file.write(part.getbuffer())
