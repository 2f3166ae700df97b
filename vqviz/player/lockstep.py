"""Two runs side by side, iteration for iteration, and where they part."""

from bisect import bisect_right

import numpy as np

from vqviz.lbg.record.passes import Pass
from vqviz.player.reel import Reel, step
from vqviz.player.surfaces import Tree
from vqviz.studies.compare import in_other_cells
from vqviz.wording import words


def lockstep(left: Reel, right: Reel) -> list[Tree]:
    reels = left, right
    beats = [[_beat(reel.run.passes[index]) for index in reel.kept] for reel in reels]
    same_start = words.start_of(left.run) == words.start_of(right.run)
    opening = (
        "Both runs begin from the same start." if same_start else "The two runs' starts differ."
    )
    steps = [step(0, "start", "Start", opening, *(reel.look(0, "start") for reel in reels))]
    have_parted = False
    for number, beat in enumerate(sorted({*beats[0], *beats[1]})):
        reached = [bisect_right(own, beat) for own in beats]
        looks = [
            reel.look(reel.kept[count - 1], "partition") if count else reel.look(0, "start")
            for reel, count in zip(reels, reached, strict=True)
        ]
        a, b = (reel.run.passes[look["frame"]] for reel, look in zip(reels, looks, strict=True))
        leader, ahead = (left, a) if _beat(a) == beat else (right, b)
        parted = np.zeros(0, np.intp)
        if not all(reached) or a.size != b.size:
            sentence = "One run is still splitting; the other waits at its start."
        else:
            differ = np.flatnonzero(a.labels != b.labels)  # other starts number cells differently
            parted = differ if same_start else in_other_cells(a.labels, b.labels)
            sentence = _sentence(len(parted), have_parted, a, b)
        steps.append(
            step(number, "partition", words.pass_title(ahead, leader.run), sentence, *looks)
        )
        stride = left.surface.stride
        steps[-1]["parted"] = parted[parted % stride == 0] // stride
        steps[-1]["parting"] = len(parted) > 0 and not have_parted
        have_parted |= len(parted) > 0
    return steps


def _beat(p: Pass) -> tuple[int, int]:
    return p.size, p.iteration


def _sentence(parted: int, have_parted: bool, a: Pass, b: Pass) -> str:
    if not parted:
        costs = " and ".join(f"{p.ops().multiplications:,}" for p in (a, b))
        return f"Every vector is in the same cell in both runs, for {costs} multiplications."
    left, right = words.apart(a.distortion, b.distortion)
    return (
        f"{'The runs are apart' if have_parted else 'Here the runs part'}: "
        f"they disagree on {words.counted(parted, 'vector')}. "
        f"Distortion is {left} on the left and {right} on the right."
    )
