"""Two runs side by side, iteration for iteration, and where they part."""

from bisect import bisect_right

import numpy as np

from vqviz.lbg.record.passes import Pass
from vqviz.player.contract import Step
from vqviz.player.timeline import Timeline, step
from vqviz.studies.compare import in_other_cells
from vqviz.wording import words


def lockstep(left: Timeline, right: Timeline) -> list[Step]:
    sides = left, right
    stages = [[_stage(side.run.passes[index]) for index in side.kept] for side in sides]
    same_start = words.start_of(left.run) == words.start_of(right.run)
    opening = (
        "Both runs begin from the same start." if same_start else "The two runs' starts differ."
    )
    steps = [step(0, "start", "Start", opening, *(side.moment(0, "start") for side in sides))]
    have_parted = False
    for number, stage in enumerate(sorted({*stages[0], *stages[1]})):
        reached = [bisect_right(own, stage) for own in stages]
        moments = [
            side.moment(side.kept[count - 1], "partition") if count else side.moment(0, "start")
            for side, count in zip(sides, reached, strict=True)
        ]
        a, b = (side.run.passes[each["pass"]] for side, each in zip(sides, moments, strict=True))
        leader, ahead = (left, a) if _stage(a) == stage else (right, b)
        parted = np.zeros(0, np.intp)
        if not all(reached) or a.size != b.size:
            sentence = "One run is still splitting; the other waits at its start."
        else:
            differ = np.flatnonzero(a.labels != b.labels)  # other starts number cells differently
            parted = differ if same_start else in_other_cells(a.labels, b.labels)
            sentence = _sentence(len(parted), have_parted, a, b)
        title, stride = words.pass_title(ahead, leader.run), left.display.stride
        steps.append(step(number, "partition", title, sentence, *moments))
        steps[-1]["parted"] = parted[parted % stride == 0] // stride
        steps[-1]["parting"] = len(parted) > 0 and not have_parted
        have_parted |= len(parted) > 0
    return steps


def _stage(p: Pass) -> tuple[int, int]:
    return p.size, p.iteration


def _sentence(parted: int, have_parted: bool, a: Pass, b: Pass) -> str:
    left, right = words.apart(a.distortion, b.distortion)
    distortions = f"Distortion per vector is {left} on the left and {right} on the right."
    if parted:
        lead = "The runs are apart" if have_parted else "Here the runs part"
        return f"{lead}: they disagree on {words.counted(parted, 'vector')}. {distortions}"
    if not np.isclose(a.distortion, b.distortion, rtol=1e-12, atol=0):
        return f"The runs have different codewords. {distortions}"
    return "The runs agree: every vector is in the same cell in both."
