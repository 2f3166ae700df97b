"""Be the algorithm: predict a step, and be marked against the record."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from vqviz.lbg.distance import Array
from vqviz.lbg.record.run import Run
from vqviz.player.history import history
from vqviz.wording.narration import switched
from vqviz.wording.words import apart, counted, number, point

TRIES = 500
Marker = Callable[[Any], tuple[bool, list[str]]]


@dataclass(frozen=True)
class Question:
    kind: str  # what an answer is: "codewords", "number" or "point"
    prompt: str
    instruction: str
    asked_at: dict[str, Any]  # a position of the player
    revealed_at: dict[str, Any]
    solution: Any
    marker: Marker
    options: Sequence[int] = ()
    table: Sequence[Sequence[str]] = ()
    vector: int | None = None
    codeword: int | None = None

    def public(self) -> dict[str, Any]:
        """All that the browser sees before the answer is in."""
        names = ("kind", "prompt", "instruction", "options", "table", "vector", "codeword")
        return {name: getattr(self, name) for name in names}

    def mark(self, answer: Any) -> dict[str, Any]:
        right, lines = self.marker(answer)
        return {"right": right, "lines": lines, "place": self.revealed_at}


def pose(topic: str, run: Run, seed: int) -> Question:
    rng = random.Random(seed)
    for _ in range(TRIES):
        if question := TOPICS[topic](run, rng.randrange(len(run.passes)), rng):
            return question
    raise ValueError(f"This run has no good {topic} question. Give it other data or rules.")


def _at(index: int, phase: str, **more: Any) -> dict[str, Any]:
    return {"pass": index, "phase": phase, **more}


def _set_marker(solution: Sequence[int], reasons: dict[int, str], summary: str) -> Marker:
    def mark(answer: list[int]) -> tuple[bool, list[str]]:
        missed = [reason for k, reason in reasons.items() if (k in answer) != (k in solution)]
        return not missed, missed or [summary]

    return mark


def _point_marker(solution: Array, tolerance: float, working: str) -> Marker:
    def mark(answer: list[float]) -> tuple[bool, list[str]]:
        gap = float(np.linalg.norm(solution - answer))
        off, allowed = apart(gap, tolerance)
        sign = "≤" if gap <= tolerance else ">"
        return gap <= tolerance, [
            working,
            f"You were off by {off} {sign} {allowed}, the allowance.",
        ]

    return mark


def _split(run: Run, index: int, rng: random.Random) -> Question | None:
    this = run.passes[index]
    k = rng.randrange(len(this.heirs) - 1)
    first = int(this.heirs[k])
    if run.vectors.shape[1] != 2 or this.heirs[k + 1] != first + 2 or not run.delta:
        return None
    last = run.passes[index - 1].update if index else None
    parent, side = (last.codebook if last else run.start)[k], rng.randrange(2)
    half, sign = this.codebook[first + side], "+−"[side]
    working = f"{point(parent)} {sign} {point([run.delta] * 2)} = {point(half)}."
    return Question(
        "point",
        f"Codeword {k} is at {point(parent)}, and δ = {number(run.delta)}. Where is its half C"
        f" {sign} δ?",
        "Click the place, or type it.",
        _at(index - 1, "centroids") if index else _at(0, "start"),
        _at(index, "split"),
        half.tolist(),
        _point_marker(half, run.delta / 2, working),
        codeword=k,
    )


def _nearest(run: Run, index: int, rng: random.Random) -> Question | None:
    this, i = run.passes[index], rng.randrange(len(run.vectors))
    if run.vectors.shape[1] != 2 or not 2 < this.size <= 32 or not this.rules.exact:
        return None
    if index and this.phase != "split" and not switched(run, index)[i]:  # its colour would tell
        return None
    winner = int(this.labels[i])
    errors = ((this.codebook - run.vectors[i]) ** 2).sum(axis=1)
    reasons = {
        winner: f"Codeword {winner} is nearest, at squared distance {number(errors[winner])}."
    }
    for k in set(range(this.size)) - {winner}:
        sign = ">" if errors[k] > errors[winner] else "="
        reasons[k] = f"Codeword {k} loses: {f' {sign} '.join(apart(errors[k], errors[winner]))}."
    return Question(
        "codewords",
        f"Which codeword gets the ringed vector, at {point(run.vectors[i])}? In a tie, the lowest"
        " index.",
        "Click one codeword, in the picture or here.",
        _at(index, "table"),
        _at(index, "partition", vector=i),
        [winner],
        _set_marker([winner], reasons, reasons[winner]),
        list(range(this.size)),
        [["Codeword", "Position"], *([str(k), point(c)] for k, c in enumerate(this.codebook))],
        vector=i,
    )


def _centroid(run: Run, index: int, rng: random.Random) -> Question | None:
    this = run.passes[index]
    k = rng.randrange(this.size)
    members = run.vectors[this.labels == k]
    if run.vectors.shape[1] != 2 or not this.update or len(members) < 2:
        return None
    centroid, tolerance = this.update.codebook[k], 0.2 * float(np.sqrt(members.var(axis=0).sum()))
    if np.linalg.norm(centroid - this.codebook[k]) < 1.5 * tolerance:  # it must be seen to move
        return None
    working = (
        f"The mean of its vectors is {point(members.sum(axis=0))} / {len(members)} ="
        f" {point(centroid)}."
    )
    return Question(
        "point",
        f"Where does codeword {k} move to? Its cell is shaded, and holds {len(members)} vectors.",
        "Click the place, or type it.",
        _at(index, "partition"),
        _at(index, "centroids"),
        centroid.tolist(),
        _point_marker(centroid, tolerance, working),
        table=[["x", "y"], *([*map(number, x)] for x in members)] if len(members) <= 12 else [],
        codeword=k,
    )


def _tie(run: Run, index: int, rng: random.Random) -> Question | None:
    this, i = run.passes[index], rng.randrange(len(run.vectors))
    if not index or this.phase != "lbg" or not this.rules.tie or this.size > 32:
        return None
    if this.fixed.mean() > 0.25:  # too much pink for a question on TIE
        return None
    start, *rivals = (d for d in run.decisions(index, i) if d.fate != "cut_fixed")
    survivors = sorted(d.codeword for d in rivals if d.fate != "cut_tie")
    if not 0 < len(survivors) < min(len(rivals), 6):
        return None
    row = run.searches(index, [i]).rows[start.codeword]
    spacings = dict(zip(row.rivals.tolist(), row.spacings.tolist(), strict=True))
    factor, reasons = f"{this.rules.tie_factor:g}·D", {}
    for k in sorted(d.codeword for d in rivals):
        spacing, threshold = apart(spacings[k], this.rules.tie_factor * start.value)
        fate, sign = ("survives", "≤") if k in survivors else ("is cut", ">")
        reasons[k] = f"Codeword {k} {fate}: spacing {spacing} {sign} {factor} = {threshold}."
    return Question(
        "codewords",
        f"The ringed vector starts from codeword {start.codeword}, at squared distance "
        f"D = {number(start.value)}. Which other codewords survive TIE?",
        "Click them, in the picture or here.",
        _at(index, "partition"),
        _at(index, "partition", vector=i),
        survivors,
        _set_marker(survivors, reasons, f"Only they are within {factor} = {threshold}."),
        list(reasons),
        [
            ["Codeword", f"Squared distance from {start.codeword}"],
            *([str(k), number(spacings[k])] for k in reasons),
        ],
        i,
        start.codeword,
    )


def _pde(run: Run, index: int, rng: random.Random) -> Question | None:
    this, i = run.passes[index], rng.randrange(len(run.vectors))
    cuts = [d for d in run.decisions(index, i) if d.fate == "cut_pde" and d.components > 2]
    if not cuts or this.phase == "split":
        return None
    cut = rng.choice(cuts)
    vector, codeword, stop = run.vectors[i], this.codebook[cut.codeword], cut.components
    terms = (vector - codeword) ** 2
    sums = np.cumsum(terms)
    if sums[stop - 2] > 0.97 * cut.bound or sums[stop - 1] < 1.03 * cut.bound:  # too close to call
        return None

    def standing(components: int) -> str:
        total, best = apart(sums[components - 1], cut.bound)
        outcome = f"< {best}, so it goes on" if components < stop else f"> {best}, so it stops"
        return f"After {counted(components, 'component')} the sum is {total} {outcome}."

    def mark(answer: int) -> tuple[bool, list[str]]:
        return answer == stop, [standing(answer if 0 < answer < stop else stop - 1), standing(stop)]

    rows = zip(vector, codeword, terms, strict=True)
    return Question(
        "number",
        f"The best distance so far is {number(cut.bound)}. PDE now sums the squared differences "
        f"from codeword {cut.codeword}. After how many components does it stop?",
        "Pick the last component that is summed.",
        _at(index, "partition"),
        _at(index, "partition", vector=i, rival=cut.codeword),
        stop,
        mark,
        list(range(1, len(terms) + 1)),
        [
            ["Component", "Vector", "Codeword", "Difference²"],
            *([str(m), *map(number, row)] for m, row in enumerate(rows, 1)),
        ],
        i,
        cut.codeword,
    )


def _fixed(run: Run, index: int, rng: random.Random) -> Question | None:
    this = run.passes[index]
    if this.iteration < 2 or not this.update or this.update.reseeds or this.size > 32:
        return None
    still, facts = np.flatnonzero(this.update.unchanged).tolist(), history(run, index)
    if not 0 < len(still) < this.size or facts["gained"].sum() > 16:
        return None
    if len(still) > this.size / 2 and rng.random() > 0.1:  # tedious to click, so a last resort
        return None
    reasons = {
        k: (
            f"Codeword {k} is fixed: its cell kept the same vectors, so it moves by 0."
            if k in still
            else (
                f"Codeword {k} gained {facts['gained'][k]} and lost {facts['lost'][k]}, so it moves"
                f" by {number(facts['moved'][k], 3)} > 0."
            )
        )
        for k in range(this.size)
    }
    return Question(
        "codewords",
        "The ringed vectors have just changed cell. "
        "Which codewords will the centroid step leave exactly where they are?",
        "Click them, in the picture or here.",
        _at(index, "partition"),
        _at(index, "fixed"),
        still,
        _set_marker(still, reasons, "Their cells neither gained nor lost a vector."),
        list(range(this.size)),
        _moves(run, index),
    )


def _moves(run: Run, index: int) -> list[list[str]]:
    old, new = run.passes[index - 1].labels, run.passes[index].labels
    rows = ([str(i), str(old[i]), str(new[i])] for i in np.flatnonzero(old != new))
    return [["Vector", "From cell", "To cell"], *rows]


TOPICS: dict[str, Callable[[Run, int, random.Random], Question | None]] = {
    "split": _split,
    "nearest": _nearest,
    "centroid": _centroid,
    "tie": _tie,
    "pde": _pde,
    "fixed": _fixed,
}
