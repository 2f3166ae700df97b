"""The player on a page, and the run that it shows."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import streamlit as st

from vqviz.experiment.cost import Cost
from vqviz.experiment.links import TOOLS, write_link
from vqviz.experiment.packing import pack
from vqviz.experiment.runs import Experiment, as_trained, run_experiment, under_rules
from vqviz.experiment.settings import DEFAULTS, Pruning, Settings
from vqviz.player.answers import answer, name_of
from vqviz.player.contract import Answer, Place, Question, Setup
from vqviz.player.setup import setup_of
from vqviz.player.trajectory import Packed, packed_trajectory
from vqviz.ui import uploads, work
from vqviz.ui.browser import component
from vqviz.ui.commands import obey
from vqviz.ui.state import Slot, visit
from vqviz.ui.subject import linked
from vqviz.ui.widgets import caption, refusals
from vqviz.wording.words import counted

if TYPE_CHECKING:
    from vqviz.lessons import questions


def keep_address(settings: Settings | None, **page: Any) -> None:
    """For a page without a player."""
    if visit().presenting:
        st.button("Leave presenter mode", on_click=setattr, args=(visit(), "presenting", False))
    query, _ = write_link(settings, present=visit().presenting, **page)
    component("address")(data={"query": query, "visit": visit().name}, key="address")


def experiment_of(settings: Settings) -> Experiment:
    trained, dataset = as_trained(settings), work.dataset(settings.data)

    def compute() -> Experiment:
        with work.working("Training") as progress:
            return run_experiment(trained, dataset, progress)

    training, runs = trained.training, 2 if trained.versus else 1
    count, dimension = dataset.vectors.shape
    cost = Cost(
        count,
        dimension,
        training.size,
        training.iterations,
        trained.rules.method,
        runs,
        escape=training.escape,
    )
    return under_rules(work.remembered(("run", trained.key), compute, cost), settings)


def current_experiment(slot: Slot, quiet: bool = False) -> Experiment:
    """A slot's saved run if one is open, and otherwise its settings' run.

    If those cannot be trained on, it says why and gives the last run that could.
    """
    try:
        if slot.opened:
            return uploads.saved_experiment(slot.opened)
        experiment = experiment_of(slot.settings)
        slot.last_good = slot.settings
        return experiment
    except ValueError as error:
        last = experiment_of(slot.last_good or DEFAULTS[slot.settings.data.source])
        if not quiet and not slot.empty:
            work.show_refusal(error)
            size = counted(len(last.run.codebook), "codeword")
            caption(f"So the picture below is of another run: {last.dataset.name}, {size}.")
        return last


def trajectory_of(experiment: Experiment) -> Packed:
    key, cost = ("trajectory", experiment.trained), _one_pass(experiment, "fast")
    return work.remembered(key, lambda: packed_trajectory(experiment), cost)


def _one_pass(experiment: Experiment, method: str) -> Cost:
    count, dimension = experiment.run.vectors.shape
    return Cost(count, dimension, len(experiment.run.codebook), 0, method)


@st.fragment
@refusals()
def show_player(
    name: str,
    page: dict[str, Any],
    question: "questions.Question | None" = None,
    follows: bool = False,
) -> None:
    """A fragment, so that a click on the player runs nothing else.

    `page` joins the link. If the page `follows` the player, it is run again after each step.
    """
    here, key = visit(), f"player-{name}"
    slot, post = here.slots[name], (st.session_state.get(key) or {}).get("post") or {}
    if obey(post.get("commands", []), slot):
        st.rerun()
    experiment, in_lesson = current_experiment(slot, quiet=True), name == "lesson"
    place = slot.goto["place"] if slot.goto else {}
    setup = _setup(slot, experiment, place, in_lesson, question)

    trajectory, asked = None, post.get("questions", [])
    if post.get("key", slot.sent) != experiment.trained:
        trajectory = trajectory_of(experiment)
        asked = _first_questions(trajectory, setup, place if not slot.sent else {})
    with st.container(key="unseen-file"):
        file = _offer(slot, experiment)
    settings = linked(slot)
    flags = {"present": here.presenting, "more": here.expanded and not in_lesson}
    query, warning = write_link(None if in_lesson else settings, **flags, **page)
    message = {
        "key": experiment.trained,
        "trajectory": trajectory and trajectory.content,
        "setup": setup,
        "answers": [(each, _answer(experiment, each)) for each in asked],
        "post": post.get("id"),
        "obeyed": slot.obeyed,
        "file": file,
        "visit": here.name,
        "slot": name,
        # While these two stay the same, the player keeps its selection, and also its step.
        "data": experiment.trained if slot.opened else settings.data.key,
        "course": experiment.trained if slot.opened else replace(settings, rules=Pruning()).key,
        "goto": slot.goto,
        "follows": follows,
        "presenting": here.presenting,
        "expanded": here.expanded,
        "query": query,
        "warning": warning,
        "remark": slot.remark,
    }
    component("player")(data=pack(message), key=key, on_post_change=lambda: None)
    slot.sent, slot.remark = experiment.trained, ""


def _setup(
    slot: Slot,
    experiment: Experiment,
    place: Place,
    in_lesson: bool,
    question: "questions.Question | None",
) -> Setup:
    data = slot.settings.data
    # In a lesson, drawing would part the picture from the prose, unless the screen asks for it.
    invited = not in_lesson or place.get("tool") in TOOLS[2:]
    drawable = invited and not slot.opened and not (data.standardise and data.name == "upload")
    tools = () if question else TOOLS if drawable else TOOLS[:2]
    setup = setup_of(experiment, place, in_lesson, question.public() if question else None, tools)
    setup["empty"] = slot.empty
    if slot.opened:  # a saved run has its own rules
        setup["switches"] = []
    return setup


def _first_questions(trajectory: Packed, setup: Setup, place: Place) -> list[Any]:
    """What the player would ask as soon as it had drawn a new run."""
    if place.get("plain") or setup["question"]:
        return []
    needs = trajectory.needs_at(place)
    if "lines" in needs and setup["switches"]:  # in two dimensions it is quick
        needs = [*needs, "credit"]
    return [
        {"kind": kind, "run": run, "rules": setup["rules"][run], "pass": index}
        for run, index in enumerate(trajectory.passes_at(place))
        for kind in ("cost", *needs)
    ]


def _answer(experiment: Experiment, question: Question) -> Answer:
    try:
        if question["kind"] in ("search", "probe"):
            return answer(experiment, question)
        cost = _one_pass(experiment, question["rules"])
        key = "answer", experiment.trained, name_of(question)
        return work.remembered(key, lambda: answer(experiment, question), cost)
    except ValueError as error:
        return {"problem": str(error)}


def _offer(slot: Slot, experiment: Experiment) -> dict[str, Any] | None:
    if not slot.file:
        return None
    from vqviz.ui.downloads import offer  # the exports are not needed for a first picture

    return offer(slot.file, experiment)
