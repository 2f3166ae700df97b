"""One LBG iteration, small enough to do by hand in integers and halves, and its worked key."""

import io
import random
import zipfile
from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass
from pathlib import Path
from string import Template

import numpy as np

from vqviz.lbg.distance import Array
from vqviz.lbg.record.counting import Ops
from vqviz.lbg.record.passes import Pass, Update
from vqviz.lbg.record.replay import Decision
from vqviz.lbg.record.run import Run
from vqviz.lbg.train import train
from vqviz.wording.words import number, point

POINTS, SIZE, SPAN, MAX_CLASS = 8, 4, 13, 500
NAMES = "abcdefgh"
TEMPLATE = Path(__file__).with_name("worksheet.html")


@dataclass(frozen=True)
class Worksheet:
    """The second pass of a run, in which every vector has a cell to start from."""

    seed: int
    run: Run
    this: Pass
    update: Update

    def decisions(self, vector: int) -> list[Decision]:
        return self.run.decisions(1, vector)


def worksheet(seed: int) -> Worksheet:
    """Draws problems until one is in halves, with both cuts and both kinds of codeword."""
    rng = random.Random(seed)
    while True:
        points = np.array([divmod(place, SPAN) for place in rng.sample(range(SPAN**2), POINTS)])
        run = train(points, method="tie+pde", init=points[:SIZE], max_iterations=2, tolerance=0)
        if len(run.passes) < 3 or not (update := run.passes[1].update) or update.reseeds:
            continue
        this = run.passes[1]
        halves = not (np.array([this.codebook, update.codebook]) % 0.5).any()
        cuts = this.fates()["cut_tie"] and this.fates()["cut_pde"]
        if halves and cuts and 0 < update.unchanged.sum() < SIZE:
            return Worksheet(seed, run, this, update)


def class_pack(first_seed: int, students: int) -> bytes:
    """A zip of two files to print: a sheet for each student, and the keys."""
    if not 1 <= students <= MAX_CLASS:
        raise ValueError(f"A class has from 1 to {MAX_CLASS} students.")
    sheets = [worksheet(first_seed + k) for k in range(students)]
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("worksheets.html", printable(sheets, key=False))
        archive.writestr("keys.html", printable(sheets, key=True))
    return file.getvalue()


def printable(sheets: Sequence[Worksheet], key: bool) -> str:
    pages = "".join(_page(sheet, key) for sheet in sheets)
    title = "LBG worksheet" + " key" * key
    style = TEMPLATE.with_suffix(".css").read_text("utf-8")
    head = f'<meta charset="utf-8"><title>{title}</title><style>{style}</style>'
    return f'<!doctype html><html lang="en">{head}{pages}</html>'


def _exact(value: float) -> str:
    return number(value, 8)


def _table(header: Sequence[str], rows: Iterable[Sequence[object]], given: int, key: bool) -> str:
    """All but the first `given` columns are left blank for the student."""
    body = "".join(
        "<tr>"
        + "".join(f"<td>{cell if key or k < given else ''}</td>" for k, cell in enumerate(row))
        + "</tr>"
        for row in rows
    )
    return f"<table><tr>{''.join(f'<th>{name}</th>' for name in header)}</tr>{body}</table>"


def _page(sheet: Worksheet, key: bool) -> str:
    this, update = sheet.this, sheet.update
    rows = sheet.run.searches(1, np.arange(POINTS)).rows
    spacings = [
        [k, point(this.codebook[k]), *map(_exact, rows[k].spacings[np.argsort(rows[k].rivals)])]
        for k in range(SIZE)
    ]
    centroids = [
        [
            k,
            ", ".join(NAMES[i] for i in np.flatnonzero(this.labels == k)),
            point(update.codebook[k]),
            "fixed" if update.unchanged[k] else "changing",
        ]
        for k in range(SIZE)
    ]
    costs = {"The searches": this.search_ops(), "The table": this.table_ops("paper")}
    costs |= {"Together": sum(costs.values(), Ops()), "Full search": this.full_search_ops()}
    searches = [_search_row(sheet, i) for i in range(POINTS)]
    counts = [[name, *astuple(ops)] for name, ops in costs.items()]
    steps = ["D", "4·D", "Survivors and their sums", "New cell", "Mult."]
    return Template(TEMPLATE.read_text("utf-8")).substitute(
        key=": key" * key,
        seed=sheet.seed,
        name="" if key else "Name: " + "_" * 22,
        plot=_plot(sheet.run.vectors, this.codebook),
        spacings=_table(["Codeword", "At", *(f"to {k}" for k in range(SIZE))], spacings, 2, key),
        searches=_table(["Vector", "Old cell", *steps], searches, 2, key),
        centroids=_table(["Codeword", "Vectors", "Centroid", "Fixed?"], centroids, 1, key),
        costs=_table(["", "Multiplications", "Additions", "Comparisons"], counts, 1, key),
    )


def _search_row(sheet: Worksheet, i: int) -> list[object]:
    start, *rivals = decisions = sheet.decisions(i)
    outcomes = {"cut_pde": " after x: cut", "closer": ": closer", "farther": ": not closer"}
    sums = [
        f"{d.codeword}: {_exact(d.value)}{outcomes[d.fate]}" for d in rivals if d.fate in outcomes
    ]
    return [
        f"{NAMES[i]} {point(sheet.run.vectors[i])}",
        start.codeword,
        _exact(start.value),
        _exact(4 * start.value),
        "; ".join(sums) or "none",
        sheet.this.labels[i],
        sum(d.components for d in decisions),
    ]


def _plot(points: Array, codebook: Array) -> str:
    top = SPAN - 1
    grid = "".join(f"M{k} 0V{top}M0 {k}H{top}" for k in range(SPAN))
    parts = [f'<path d="{grid}" stroke="#ccc" stroke-width=".04"/>']
    for k in range(0, SPAN, 2):
        parts.append(
            f'<text x="{k - 0.2}" y="{top + 1}">{k}</text><text x="-1.3"'
            f' y="{top - k + 0.2}">{k}</text>'
        )
    for name, (x, y) in zip(NAMES, points, strict=True):
        parts.append(
            f'<circle cx="{x}" cy="{top - y}" r=".16"/><text x="{x + 0.3}"'
            f' y="{top - y - 0.25}">{name}</text>'
        )
    for k, (x, y) in enumerate(codebook):
        parts.append(
            f'<circle cx="{x}" cy="{top - y}" r=".33" fill="none" stroke="#1668b8"'
            ' stroke-width=".1"/>'
        )
        parts.append(
            f'<text x="{x + 0.35}" y="{top - y + 0.8}" fill="#1668b8" font-weight="bold">{k}</text>'
        )
    return (
        f'<svg viewBox="-1.5 -1 {SPAN + 1.6} {SPAN + 1.4}" font-size=".7" role="img"'
        f' aria-label="The vectors and codewords">{"".join(parts)}</svg>'
    )
