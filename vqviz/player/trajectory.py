"""An experiment as all that the player needs in order to step through it without Python."""

from dataclasses import dataclass

import numpy as np

from vqviz.experiment.packing import pack
from vqviz.experiment.runs import Experiment
from vqviz.lbg.distance import Array
from vqviz.lbg.record.run import Run
from vqviz.lbg.rules import EVENTS, FATES, RULE_NAMES, RULES
from vqviz.player.contract import Place, RivalShown, Step, Trajectory
from vqviz.player.displays import Points, display_of
from vqviz.player.lockstep import lockstep
from vqviz.player.timeline import Timeline
from vqviz.studies.rivals import gain
from vqviz.wording import glossary, narration, words


@dataclass(frozen=True, eq=False)
class Packed:
    """A trajectory ready to send, and what Python still needs to know of it."""

    content: bytes
    steps: list[tuple[int, ...]]  # for each pass of a link, each run's own pass
    kept: list[list[int]]  # for each run, the passes that it shows
    opening: Place
    needs: dict[str, list[str]]  # by a view's name in links; the first view's comes first

    def passes_at(self, place: Place) -> tuple[int, ...]:
        index: int = (self.opening | place)["pass"]
        return self.steps[min(index, len(self.steps) - 1)]

    def needs_at(self, place: Place) -> list[str]:
        return self.needs.get(place.get("view", ""), next(iter(self.needs.values())))


def packed_trajectory(experiment: Experiment) -> Packed:
    trajectory = trajectory_of(experiment)
    kept = [[k for k, each in enumerate(run["passes"]) if each] for run in trajectory["runs"]]
    steps: list[tuple[int, ...]] = []
    for step in trajectory["steps"]:
        if step["phase"] == "partition":  # a pass that is left out shows as the one before it
            steps += steps[-1:] * (step["pass"] - len(steps))
            steps.append(tuple(moment["pass"] for moment in step["moments"]))
    needs = {key: view["needs"] for view in trajectory["views"] for key in view["keys"]}
    return Packed(pack(trajectory), steps, kept, trajectory["opening"], needs)


def trajectory_of(experiment: Experiment) -> Trajectory:
    run = experiment.run
    display = display_of(experiment.dataset, _starts(run))
    timelines = [Timeline(each, display) for each in experiment.runs]
    steps = lockstep(*timelines) if len(timelines) > 1 else timelines[0].steps()
    remarks = [] if run.exact or len(timelines) > 1 else [words.run_label(run)]
    if len(timelines[0].kept) < len(run.passes):
        remarks.append(f"{len(timelines[0].kept)} of {len(run.passes)} passes are shown")
    rival = _rival(experiment, timelines[0])
    views = display.views(len(timelines), bool(rival))
    return Trajectory(
        noun=display.noun,
        unit=f"per {display.noun}",
        count=len(run.vectors),
        dimension=display.dimension,
        size=len(run.codebook),
        stride=display.stride,
        views=views,
        plane=display.flat(),
        picture=display.picture(),
        sound=display.sound(),
        rival=rival,
        runs=[each.shown(_label(experiment, k)) for k, each in enumerate(timelines)],
        steps=steps,
        opening=_opening(run, display, steps, compared=bool(rival) or len(timelines) > 1),
        introduction=narration.introduction(views[0]["keys"][0], display.noun, run),
        listing=narration.listing(run),
        remarks=remarks,
        rules=[_switch(name) for name in RULE_NAMES],
        escape=narration.ESCAPE_SWITCH,
        fates={name: fate._asdict() for name, fate in FATES.items()},
        fateOfEvent=[event.fate for event in EVENTS],
        states=list(narration.CODEWORD_STATES.values()),
        glossary={
            "pattern": glossary.PATTERN,
            "meanings": glossary.MEANINGS,
            "exceptions": glossary.NOT_TERMS,
        },
    )


def _switch(name: str) -> dict[str, str]:
    rule = RULES[name]
    return {
        "name": name,
        "label": rule.label,
        "summary": f"{rule.summary}.",
        "fate": rule.fate.name,
    }


def _starts(run: Run) -> Array:
    """As they were placed, even if they are more than the run could use."""
    if not isinstance(run.options.init, str):
        return run.options.init
    return next(p.codebook for p in run.passes if p.size == len(run.codebook))


def _label(experiment: Experiment, which: int) -> str:
    """What tells a run from the other."""
    run = experiment.runs[which]
    if len({words.start_of(each) for each in experiment.runs}) > 1:
        return words.START_LABELS[words.start_of(run)]
    return words.run_label(run)


def _opening(run: Run, display: Points, steps: list[Step], compared: bool) -> Place:
    """Where runs part or a codeword jumps; or else a pass with fixed and changing codewords."""
    notable = (step for step in steps if step.get("parting") or step["phase"] == "escape")
    searched = [step for step in steps if step["phase"] == "partition"]
    mixed = (step for step in searched if 0.3 <= step["moments"][0]["fixed"].mean() < 1)
    finished = compared or display.dataset.tiling
    step = next(notable, searched[-1] if finished else next(mixed, searched[-1]))
    # A vector far from its codeword has a search worth watching.
    errors = run.passes[step["moments"][0]["pass"]].errors()[:: display.stride]
    vector = int(np.argsort(errors)[-1 - len(errors) // 12])
    return {"pass": step["pass"], "phase": step["phase"], "vector": vector}


def _rival(experiment: Experiment, timeline: Timeline) -> RivalShown | None:
    """Also gives each of the timeline's passes its caption beside the rival."""
    rival, display = experiment.rival, timeline.display
    if not rival:
        return None
    for index, shown in timeline.passes.items():
        lead = gain(experiment.run.passes[index].distortion, rival.distortion)
        verdict = f"{words.decibels(abs(lead))} {'better' if lead >= 0 else 'worse'}"
        shown["rivalled"] = f"LBG: distortion {shown['distortion']}, {verdict}"
    low, high = display.box
    reach = 2 * float((high - low).max()) or 1.0
    borders, depths = rival.borders((*(low - reach), *(high + reach)))
    name = words.RIVAL_LABELS[experiment.versus]
    return RivalShown(
        caption=f"{name}: distortion {words.number(rival.distortion)}",
        positions=rival.codebook,
        labels=rival.labels[:: display.stride],
        borders=borders,
        depths=depths,
        nested=experiment.versus == "tree",
        wasted=rival.wasted,
        astray=rival.astray[rival.astray % display.stride == 0] // display.stride,
    )
