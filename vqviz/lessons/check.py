"""Check my LBG: where a student's codebooks or labels first leave ours, and perhaps why."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from vqviz.lbg.distance import Array, errors_of
from vqviz.lbg.fast import nearest
from vqviz.lbg.options import as_vectors
from vqviz.lbg.run import Run
from vqviz.lessons.mistakes import mistakes
from vqviz.signals.tables import Table
from vqviz.views.words import apart, counted, pass_title, point


@dataclass(frozen=True)
class Report:
    agrees: bool
    lines: list[str]


class Codebook:
    """A student's codebook. The order of its codewords does not matter."""

    def __init__(self, values: Array) -> None:
        self.values = as_vectors(values, "codewords")
        # Printed numbers are only as good as their last digit, but integers earn no allowance.
        places = next((d for d in range(9) if np.array_equal(values.round(d), values)), 9)
        self.allowance = 0.51 * 10.0 ** -max(places, 2) + 1e-5 * float(np.ptp(values))

    def strays(self, codebook: Array, labels: Array) -> Array:
        """Our codewords that have no match among theirs."""
        gaps = cdist(codebook, self.values, "chebyshev").min(axis=1)
        return np.flatnonzero((gaps > self.allowance) | (len(codebook) != len(self.values)))

    def difference(self, run: Run, index: int) -> str:
        ours = run.passes[index].codebook
        if len(ours) != len(self.values):
            return f"you have {len(self.values)} codewords and we have {len(ours)}"
        strays = self.strays(ours, run.labels)
        theirs = self.values[cdist(ours[strays[:1]], self.values).argmin()]
        return (
            f"{counted(len(strays), 'codeword')} differ{'s' * (len(strays) == 1)}; our codeword "
            f"{strays[0]} is {point(ours[strays[0]][:4])} and your nearest is {point(theirs[:4])}"
        )

    def labels(self, run: Run) -> Array:
        return nearest(run.vectors, self.values)


class Labels:
    """A student's labels. How the cells are numbered does not matter."""

    def __init__(self, values: Array) -> None:
        self.values = np.unique(values, return_inverse=True)[1]
        if (values % 1).any() or self.values.max() >= 4096:
            raise ValueError("There is a value for each vector, but they are not cell numbers.")

    def strays(self, codebook: Array, labels: Array) -> Array:
        """The vectors in another cell, once their cells are paired with ours."""
        size = max(len(codebook), self.values.max() + 1)
        shared = np.bincount(self.values * size + labels, minlength=size**2).reshape(size, size)
        return np.flatnonzero(
            linear_sum_assignment(shared, maximize=True)[1][self.values] != labels
        )

    def difference(self, run: Run, index: int) -> str:
        this = run.passes[index]
        strays = self.strays(this.codebook, this.labels)
        return (
            f"{counted(len(strays), 'vector')} in other cells; the first is vector {strays[0]}, "
            f"which we give to codeword {this.labels[strays[0]]}"
        )

    def labels(self, run: Run) -> Array:
        return self.values


def _submission(run: Run, table: Table) -> list[Codebook] | list[Labels]:
    """One codebook or labelling, or one for each pass."""
    values, (count, dimension), size = table.whole(), run.vectors.shape, len(run.codebook)
    if table.columns[0] == "pass" and values.shape[1] > dimension:
        return [Codebook(values[values[:, 0] == k, -dimension:]) for k in np.unique(values[:, 0])]
    if values.shape[1] > 1 and len(values) > 1 and np.isin(values[0, 0], (0, 1)):
        numbered = (np.diff(values[:, 0]) == 1).all()
        values = values[:, 1:] if numbered and values.shape != (size, dimension) else values
    if values.shape == (dimension, size) != (size, dimension) or values.shape == (1, count):
        values = values.T
    if len(values) == count != size and not (values % 1).any():
        return [Labels(column) for column in values.T]
    if values.shape[1] == dimension and len(values) % size == 0:
        return [Codebook(part) for part in np.split(values, len(values) // size)]
    raise ValueError(
        f"The file has {len(values):,} rows of {values.shape[1]} numbers. A codebook for this run "
        f"has {size} rows of {dimension}, and its labels are {count:,} whole numbers."
    )


def check(run: Run, table: Table) -> Report:
    entries = _submission(run, table)
    ours = [(p.codebook, p.labels) for p in run.passes]
    titles = [pass_title(p, run).lower() for p in run.passes]
    strays = [len(entries[0].strays(*state)) for state in ours]

    # The first entry tells which of our passes their record begins with.
    matches = [index for index, count in enumerate(strays) if not count]
    index = matches[0] if matches else int(np.argmin(strays[::-1]) * -1 - 1) % len(ours)
    if len(entries) > 1 and not matches:
        sizes = [len(np.unique(entries[0].labels(run))) <= p.size for p in run.passes]
        index = sizes.index(True) if any(sizes) else index
    for entry in entries:
        if len(entry.strays(*ours[index])):
            break
        index = min(index + 1, len(ours) - 1)
    else:
        if not len(entries[-1].strays(*ours[-1])):
            return Report(True, ["Your result is ours, whatever the order of the codewords."])
        reached = titles[max(i for i, state in enumerate(ours) if not len(entry.strays(*state)))]
        agreed = f"Your result is ours as of {reached}, but ours goes on to {titles[-1]}."
        return Report(False, [agreed, "Likely cause: it stops too soon."])

    cause, theirs = _likely_cause(run, entry)
    if len(entries) == 1 and theirs:
        same = [
            np.array_equal(a[0], b[0]) and np.array_equal(a[1], b[1])
            for a, b in zip(ours, theirs, strict=False)
        ]
        first = titles[same.index(False)] if False in same else "the end"
        return Report(False, [f"It first leaves ours at {first}.", f"Likely cause: {cause}."])
    where = (
        "It first leaves ours at"
        if len(entries) > 1
        else "It matches none of our passes. The closest is"
    )
    lines = [f"{where} {titles[index]}: {entry.difference(run, index)}."]
    return Report(
        False, [*lines, f"Likely cause: {cause}." if cause else _standing(run, entries[-1])]
    )


def _likely_cause(run: Run, entry: Codebook | Labels) -> tuple[str, list[tuple[Array, Array]]]:
    for cause, history in mistakes(run).items():
        states = []
        for state in history:
            states.append(state)
            if not len(entry.strays(*state)):
                return cause, states
    return "", []


def _standing(run: Run, entry: Codebook | Labels) -> str:
    """With no known mistake to blame: is their result at least one that LBG could end at?"""
    cells = np.unique(entry.labels(run), return_inverse=True)[1]
    if cells.max() + 1 < len(run.codebook):
        return "Likely cause: a cell is empty. We re-seed one where distortion is highest."
    centroids = as_vectors([run.vectors[cells == k].mean(axis=0) for k in range(cells.max() + 1)])
    again = nearest(run.vectors, centroids)
    if len(entry.strays(centroids, again)):
        return "No usual mistake gives it, and another iteration would still change it."
    yours, ours = apart(float(errors_of(run.vectors, centroids, again).mean()), run.distortion)
    return (
        f"It is another local optimum, with distortion {yours} against our {ours}: check your"
        " start."
    )
