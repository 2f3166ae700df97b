"""/savings: the methods compared on the data that was last looked at."""

from dataclasses import replace
from functools import partial
from itertools import accumulate

import streamlit as st

from vqviz.charts import methods
from vqviz.charts.chart import Chart
from vqviz.charts.rivals import quality_against_work
from vqviz.charts.sweeps import sweep
from vqviz.experiment.runs import Experiment
from vqviz.lbg.record.counting import OPERATIONS
from vqviz.lbg.rules import DEFAULT_METHOD
from vqviz.lbg.train import train
from vqviz.studies import sweeps
from vqviz.studies.compare import METHODS
from vqviz.studies.recipes import EXACT, is_placed
from vqviz.studies.report import Report
from vqviz.ui import controls, uploads, work
from vqviz.ui.comparing import outcomes
from vqviz.ui.player import current_experiment, keep_address
from vqviz.ui.state import Slot, visit
from vqviz.ui.subject import Subject, about, cost_of, linked, recipe_key, shape_of, subject_of
from vqviz.ui.widgets import (
    caption,
    one_line,
    page_choice,
    refusals,
    saved_run,
    show_chart,
    show_notices,
    show_table,
    show_unfinished,
    synced,
)
from vqviz.wording import words

SOURCES = {"points": "2-D or table", "image": "Image", "speech": "Speech"}
TABS = {
    "rules": "Rule by rule",
    "methods": "Every method",
    "rivals": "Rivals of pruning",
    "size": "Sweep the codebook size",
    "dimension": "Sweep the dimension",
    "count": "Sweep the vectors",
}
SWEPT = {"size": "Codebook size", "dimension": "Dimension", "count": "Number of vectors"}
COUNTINGS = {"exact": "Count everything", "paper": "Count as the papers do"}
COUNTED = {"exact": "Everything is counted.", "paper": "Counted as the papers do."}
COUNTING_NOTE = (
    "Chen & Hsieh leave out PDE's subtractions and sort the table by bubble sort; Kim & Kang leave "
    "out finding the fixed codewords. Counting everything includes both, and uses a merge sort."
)
# Full search, then one more rule at a time. All of them prune well, so they are quick to train.
LADDER = ("full", *accumulate(DEFAULT_METHOD.split("+"), "{}+{}".format))


def show() -> None:
    source = visit().source
    slot = visit().slots[source]
    _controls(slot, source)
    tab = page_choice("savings-tab", "Show", TABS)
    notices, charts, choices, tables = (st.container() for _ in range(4))
    counting, operation = "exact", OPERATIONS[0]
    with choices, st.container(horizontal=True):
        if tab in ("rules", "methods"):
            names = {name: name.capitalize() for name in OPERATIONS}
            operation = page_choice("operation", "Operation", names, link_key="")
        if tab != "rivals":
            counting = page_choice("savings-counting", "Counting", COUNTINGS, link_key="counting")
    keep_address(linked(slot), source=source, tab=tab, counting=counting)

    with notices:
        show_notices()
        if slot.empty:
            st.info("The drawing has no points yet.")
            return
        experiment = current_experiment(slot)
        controls.smaller_copy(slot, experiment.dataset.reduced)
    subject = subject_of(slot, experiment)
    with charts, refusals():
        if tab == "rivals":
            show_chart(_rivals(experiment, subject))
        elif tab in SWEPT:
            show_chart(_sweep(subject, tab, counting))
        else:
            table = _compare(subject, tab, counting, operation)
            with tables:
                show_table(table)
    if tab != "rivals":
        caption(COUNTING_NOTE)
    uploads.what_was_read(experiment.dataset.notes)


def _controls(slot: Slot, source: str) -> None:
    with controls.row(), one_line():
        choose = partial(setattr, visit(), "source")
        style = {"format_func": SOURCES.get, "filter_mode": None, "width": 135}
        synced(st.selectbox, "source", source, choose, "Source", list(SOURCES), **style)
        if slot.opened:
            saved_run(slot)
            return
        controls.data(slot)
        if source != "speech":
            controls.shape(slot)
        controls.codebook(slot)
        controls.more(slot, experiments=False)
        uploads.own_data(slot)


def _compare(subject: Subject, tab: str, counting: str, operation: str) -> Report:
    """Shows two charts, and returns the table that goes below their choices."""
    text = f"{subject.about} {COUNTED[counting]}"
    first, right = st.columns(2, gap="medium")
    left = first.empty()
    totals = partial(methods.totals, counting=counting, operation=operation, about=text)
    found, reference = outcomes(
        subject,
        LADDER if tab == "rules" else METHODS,
        lambda so_far: show_unfinished(left, totals(so_far)),
        timed=tab == "methods",
    )
    with left:
        show_chart(totals(found))
    with right:
        if tab == "rules":
            show_chart(methods.per_pass(found, counting, operation, text))
        else:
            show_chart(methods.clock(found, reference.fast_seconds, subject.about))
    return methods.verdicts(found, reference.titles, counting, text)


def _rivals(experiment: Experiment, subject: Subject) -> Chart:
    def measure() -> Chart:
        with work.working("Training the rivals") as progress:
            if experiment.run.exact:
                return quality_against_work(experiment)
            exact = train(subject.dataset.vectors, **subject.recipe | EXACT, on_pass=progress)
            return quality_against_work(replace(experiment, runs=(exact,)))

    cost = cost_of(subject.dataset.vectors.shape, subject.recipe | {"method": DEFAULT_METHOD})
    return replace(work.remembered(("rivals", subject.key), measure, cost), about=subject.about)


def _sweep(subject: Subject, over: str, counting: str) -> Chart:
    data, size = subject.dataset, words.counted(subject.size, "codeword")
    if over == "size":
        jobs, text = sweeps.over_size(data.vectors, subject.size), about(data, shape_of(data))
    elif over == "count":
        jobs, text = sweeps.over_count(data.vectors, subject.size), f"Samples of {subject.about}"
    else:
        jobs = sweeps.over_dimension(data.vectors, subject.size, data.tiling)
        if data.tiling:
            text = about(data, "in ever larger blocks", size)
        elif data.vectors.shape[1] > 2:
            text = about(data, "with ever more of its components", size)
        else:
            text = f"Gaussian noise, since {data.name} has too few dimensions; {size}."
    if is_placed(subject.recipe):
        text += " Splitting is the start wherever the placed codewords do not fit."

    points, listed = [], list(jobs)
    if not listed:
        raise ValueError("A sweep needs more distinct vectors than codewords.")
    costs = [cost_of(job.vectors.shape, job.recipe(subject.recipe)) for job in listed]
    with work.working("Sweeping") as progress:
        work.ask_first(("sweep", over, subject.key), costs)
        for index, job in enumerate(listed):
            progress.stage(f"{SWEPT[over]} {job.at:,}", index, len(listed))
            recipe = job.recipe(subject.recipe)
            point = work.remembered(
                ("sweep", over, job.at, subject.data_key, recipe_key(recipe)),
                partial(sweeps.measure, job, recipe, progress),
                costs[index],
            )
            points.append(point)
    return sweep(points, counting, SWEPT[over], f"{text} {COUNTED[counting]}")
