"""Check my LBG: where a student's codebooks or labels first leave ours, and perhaps why.

Our run should be the plain one: an exact method, one partition for each split, until nothing moves.
"""

from dataclasses import dataclass

import numpy as np

from vqviz.homework.mistakes import mistakes
from vqviz.homework.submission import Entry, entries_of
from vqviz.lbg.distance import Array, errors_of
from vqviz.lbg.kernels.fast import nearest
from vqviz.lbg.options import as_vectors
from vqviz.lbg.record.run import Run
from vqviz.signals.tables import Table
from vqviz.wording.words import apart, pass_title

State = tuple[Array, Array]  # a pass's codebook and labels
EMPTY_CELL = "Likely cause: a cell is empty. We re-seed one where distortion is highest."


@dataclass(frozen=True)
class Report:
    agrees: bool
    lines: list[str]


def check(run: Run, table: Table) -> Report:
    if np.isnan(table.values[:, -1]).any() and table.values.shape[1] == run.vectors.shape[1]:
        return Report(False, ["A codeword is NaN or missing, as after dividing by 0.", EMPTY_CELL])
    entries = entries_of(run, table)
    ours = [(p.codebook, p.labels) for p in run.passes]
    titles = [pass_title(p, run).lower() for p in run.passes]

    index = _beginning(run, entries)
    for entry in entries:
        if not entry.matches(*ours[index]):
            break
        reached, index = index, min(index + 1, len(ours) - 1)
    else:
        if entry.matches(*ours[-1]):
            return Report(True, ["Your result is ours, whatever the order of the codewords."])
        agreed = f"Your result is ours at the partition of {titles[reached]}, but ours goes on."
        return Report(False, [agreed, "Likely cause: it stops too soon."])

    cause, theirs = _likely_cause(run, entry)
    if len(entries) > 1:
        where = f"It first leaves ours at {titles[index]}: {entry.difference(*ours[index])}."
    elif cause:
        same = [all(map(np.array_equal, a, b)) for a, b in zip(ours, theirs, strict=False)]
        where = f"It first leaves ours at {titles[same.index(False) if False in same else -1]}."
    else:
        where = f"It matches none of our passes. At the end, {entry.difference(*ours[-1])}."
    return Report(
        False, [where, f"Likely cause: {cause}." if cause else _standing(run, entries[-1])]
    )


def _beginning(run: Run, entries: list[Entry]) -> int:
    """The pass that their record begins with: one that it matches, or the first of its size."""
    first, passes = entries[0], list(enumerate(run.passes))
    matching = (index for index, p in passes if first.matches(p.codebook, p.labels))
    return next(matching, next((index for index, p in passes if p.size >= first.size), 0))


def _likely_cause(run: Run, entry: Entry) -> tuple[str, list[State]]:
    for cause, history in mistakes(run).items():
        states = []
        for state in history:
            states.append(state)
            if entry.matches(*state):
                return cause, states
    return "", []


def _standing(run: Run, entry: Entry) -> str:
    """With no known mistake to blame: is their result at least one that LBG could end at?"""
    cells = np.unique(entry.labels(), return_inverse=True)[1]
    if cells.max() + 1 < len(run.codebook):
        return EMPTY_CELL
    centroids = as_vectors([run.vectors[cells == k].mean(axis=0) for k in range(cells.max() + 1)])
    again = nearest(run.vectors, centroids)
    if not entry.matches(centroids, again):
        return "No usual mistake gives it, and another iteration would still change it."
    yours, ours = apart(float(errors_of(run.vectors, centroids, again).mean()), run.distortion)
    found = f"It is another local optimum, with distortion {yours} against our {ours}"
    return f"{found}: check your start."
