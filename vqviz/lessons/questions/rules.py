"""Questions on the three pruning rules. Each gives None where it would be a poor one."""

import numpy as np

from vqviz.lbg.record.run import Run
from vqviz.lessons.questions.question import Question, at
from vqviz.lessons.questions.steps import MOST_OPTIONS
from vqviz.wording.words import apart, counted, number

MOST_SURVIVORS, MOST_MOVES = 5, 16


def tie(run: Run, index: int, vector: int) -> Question | None:
    this = run.passes[index]
    if not index or this.phase != "lbg" or not this.rules.tie or this.size > MOST_OPTIONS:
        return None
    if this.fixed.mean() > 0.25:  # so many fixed codewords would distract from TIE
        return None
    start, *rivals = (d for d in run.decisions(index, vector) if d.fate != "cut_fixed")
    options = sorted(d.codeword for d in rivals)
    survivors = sorted(d.codeword for d in rivals if d.fate != "cut_tie")
    if not survivors or survivors == options or len(survivors) > MOST_SURVIVORS:
        return None
    spacings = ((this.codebook - this.codebook[start.codeword]) ** 2).sum(axis=1)
    bound, bound_name = this.rules.tie_factor * start.value, f"{this.rules.tie_factor:g}·D"

    def reason(k: int) -> str:
        spacing, limit = apart(spacings[k], bound)
        fate, sign = ("survives", "≤") if k in survivors else ("is cut", ">")
        return f"Codeword {k} {fate}: spacing {spacing} {sign} {bound_name} = {limit}."

    return Question(
        "codewords",
        f"Vector {vector} starts from codeword {start.codeword}, at squared distance "
        f"D = {number(start.value)}. Which other codewords survive TIE?",
        asked_at=at(index, "table"),
        revealed_at=at(index, "partition", vector=vector),
        solution=survivors,
        working=[f"No other spacing is within {bound_name} = {number(bound)}."],
        options=options,
        reasons={k: reason(k) for k in options},
        table=[
            ["Codeword", f"Spacing from {start.codeword}"],
            *([str(k), number(spacings[k])] for k in options),
        ],
        vector=vector,
        codeword=start.codeword,
    )


def pde(run: Run, index: int, vector: int) -> Question | None:
    this = run.passes[index]
    if this.phase == "split":
        return None
    decisions = run.decisions(index, vector)
    cuts = [d for d in decisions if d.fate == "cut_pde" and d.components > 2]
    if not cuts or decisions[0].value < this.distortion:  # a flat block is all small fractions
        return None
    cut = cuts[len(cuts) // 2]
    values, codeword, stop = run.vectors[vector], this.codebook[cut.codeword], cut.components
    terms = (values - codeword) ** 2
    sums = np.cumsum(terms)
    if sums[stop - 2] > 0.97 * cut.bound or sums[stop - 1] < 1.03 * cut.bound:  # too close to call
        return None

    def reason(components: int) -> str:
        if components > stop:
            return f"The sum never reaches component {components}."
        total, best = apart(sums[components - 1], cut.bound)
        outcome = f"< {best}, so it goes on" if components < stop else f"> {best}, so it stops"
        return f"After {counted(components, 'component')} the sum is {total} {outcome}."

    options = range(1, len(terms) + 1)
    rows = zip(options, values, codeword, terms, strict=True)
    return Question(
        "number",
        f"The best distance so far is {number(cut.bound)}. PDE now sums the squared differences "
        f"from codeword {cut.codeword}. After how many components does it stop?",
        asked_at=at(index, "partition"),
        revealed_at=at(index, "partition", vector=vector, rival=cut.codeword),
        solution=[stop],
        working=[reason(stop - 1), reason(stop)],
        options=options,
        reasons={components: reason(components) for components in options},
        table=[
            ["Component", "Vector", "Codeword", "Difference²"],
            *([number(value) for value in row] for row in rows),
        ],
        vector=vector,
        codeword=cut.codeword,
    )


def fixed(run: Run, index: int, _: int) -> Question | None:
    this = run.passes[index]
    if this.iteration < 2 or not this.update or this.update.reseeds or this.size > MOST_OPTIONS:
        return None
    old, new = run.passes[index - 1].labels, this.labels
    moves, still = np.flatnonzero(old != new), np.flatnonzero(this.update.unchanged).tolist()
    if not 0 < len(still) < this.size or len(moves) > MOST_MOVES:
        return None
    shifts = np.linalg.norm(this.update.codebook - this.codebook, axis=1)

    def reason(k: int) -> str:
        if k in still:
            return f"Codeword {k} is fixed: its cell kept the same vectors, so it moves by 0."
        gained, lost = np.count_nonzero(new[moves] == k), np.count_nonzero(old[moves] == k)
        shift = number(shifts[k], 3)
        return f"Codeword {k} gained {gained} and lost {lost}, so it moves by {shift} > 0."

    return Question(
        "codewords",
        "The ringed vectors have just changed cell. "
        "Which codewords will the centroid step leave exactly where they are?",
        asked_at=at(index, "partition"),
        revealed_at=at(index, "fixed"),
        solution=still,
        working=["Their cells neither gained nor lost a vector."],
        options=range(this.size),
        reasons={k: reason(k) for k in range(this.size)},
        table=[
            ["Vector", "From cell", "To cell"],
            *([str(i), str(old[i]), str(new[i])] for i in moves),
        ],
    )
