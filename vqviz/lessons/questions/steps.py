"""Questions on LBG's three steps, in 2-D. Each gives None where it would be a poor one."""

import numpy as np

from vqviz.lbg.record.run import Run
from vqviz.lessons.questions.question import Question, at
from vqviz.wording.narration import switched
from vqviz.wording.words import apart, number, point

MOST_OPTIONS, MOST_ROWS = 32, 12


def split(run: Run, index: int, half: int) -> Question | None:
    this = run.passes[index]
    if run.vectors.shape[1] != 2 or this.phase != "split" or half >= this.size or not run.delta:
        return None
    k = int(this.parents[half])
    halves = np.flatnonzero(this.parents == k)
    if len(halves) != 2:
        return None
    last = run.passes[index - 1].update if index else None
    parent = (last.codebook if last else run.start)[k]
    sign = "+" if half == halves[0] else "−"
    return Question(
        "point",
        f"Codeword {k} is at {point(parent)}, and δ = {number(run.delta)}. "
        f"Where is its half C {sign} δ?",
        asked_at=at(index - 1, "centroids") if index else at(0, "start"),
        revealed_at=at(index, "split"),
        solution=this.codebook[half].tolist(),
        working=[
            f"{point(parent)} {sign} {point([run.delta] * 2)} = {point(this.codebook[half])}."
        ],
        tolerance=run.delta / 2,
        codeword=k,
    )


def nearest(run: Run, index: int, vector: int) -> Question | None:
    this = run.passes[index]
    if run.vectors.shape[1] != 2 or not 2 < this.size <= MOST_OPTIONS or not this.rules.exact:
        return None
    if index and this.phase != "split" and not switched(run, index)[vector]:
        return None  # its colour would give the answer away
    winner = int(this.labels[vector])
    errors = ((this.codebook - run.vectors[vector]) ** 2).sum(axis=1)

    def reason(k: int) -> str:
        if k == winner:
            return f"Codeword {k} is nearest, at squared distance {number(errors[k])}."
        error, least = apart(errors[k], errors[winner])
        return f"Codeword {k} loses: {error} {'>' if errors[k] > errors[winner] else '='} {least}."

    return Question(
        "codeword",
        f"Which codeword gets vector {vector}, at {point(run.vectors[vector])}? "
        "In a tie, the lowest index wins.",
        asked_at=at(index, "table"),
        revealed_at=at(index, "partition", vector=vector),
        solution=[winner],
        working=[reason(winner)],
        options=range(this.size),
        reasons={k: reason(k) for k in range(this.size)},
        table=[
            ["Codeword", "Position"],
            *([str(k), point(c)] for k, c in enumerate(this.codebook)),
        ],
        vector=vector,
    )


def centroid(run: Run, index: int, k: int) -> Question | None:
    this = run.passes[index]
    members = run.vectors[this.labels == k]
    if run.vectors.shape[1] != 2 or not this.update or len(members) < 2:
        return None
    mean, tolerance = this.update.codebook[k], 0.2 * float(np.sqrt(members.var(axis=0).sum()))
    if np.linalg.norm(mean - this.codebook[k]) < 1.5 * tolerance:  # it must be seen to move
        return None
    total = point(members.sum(axis=0))
    rows = [["x", "y"], *([number(x), number(y)] for x, y in members)]
    return Question(
        "point",
        f"Where does codeword {k} move to? Its cell is shaded, and holds {len(members)} vectors.",
        asked_at=at(index, "partition"),
        revealed_at=at(index, "centroids"),
        solution=mean.tolist(),
        working=[f"The mean of its vectors is {total} / {len(members)} = {point(mean)}."],
        tolerance=tolerance,
        table=rows if len(members) <= MOST_ROWS else [],
        codeword=k,
    )
