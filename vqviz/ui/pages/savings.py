"""/savings: every method on the data that was last looked at."""

from functools import partial

import streamlit as st

from vqviz.charts import savings as charts
from vqviz.experiment.settings import Settings
from vqviz.lbg.record.counting import OPERATIONS
from vqviz.studies import sweeps
from vqviz.studies.compare import METHODS
from vqviz.ui import controls, uploads, work
from vqviz.ui.comparing import outcomes
from vqviz.ui.player import keep_address
from vqviz.ui.state import visit
from vqviz.ui.widgets import (
    page_choice,
    refusals,
    show_chart,
    show_charts,
    show_notices,
    show_table,
    synced,
)

SOURCES = {"points": "2-D or table", "image": "Image", "speech": "Speech"}
TABS = {
    "methods": "Every method",
    "size": "Sweep the codebook size",
    "dimension": "Sweep the dimension",
    "count": "Sweep the vectors",
}
COUNTINGS = {"exact": "Count everything", "paper": "Count as the papers do"}
COUNTING_HELP = (
    "Chen & Hsieh leave out PDE's subtractions and sort the table by bubble sort; Kim & Kang leave "
    "out finding the fixed codewords. Counting everything includes both, and uses a merge sort."
)


def show() -> None:
    here = visit()
    slot = here.slots[here.source]
    with controls.row():
        choose = partial(setattr, here, "source")
        synced(
            st.segmented_control,
            "source",
            here.source,
            choose,
            "Source",
            list(SOURCES),
            format_func=SOURCES.get,
            required=True,
        )
        controls.data(slot)
        if here.source != "speech":
            controls.shape(slot)
        controls.codebook(slot)
        controls.more(slot, experiments=False)
        uploads.own_data(slot)
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        tab = page_choice("savings-tab", "Show", TABS)
        counting = page_choice(
            "savings-counting", "Counting", COUNTINGS, "counting", help=COUNTING_HELP
        )
    keep_address(slot.settings, source=here.source, tab=tab, counting=counting)
    with st.container(), refusals():
        show_notices()
        data = work.dataset(slot.settings.data)
        uploads.what_was_read(data.notes)
        controls.smaller_copy(slot, data.reduced)
    with refusals():
        if tab == "methods":
            _methods(slot.settings, counting)
        else:
            _sweep(slot.settings, tab, counting)
    st.caption(COUNTING_HELP)


def _methods(settings: Settings, counting: str) -> None:
    table = st.empty()
    for arrived, reference in outcomes(settings, METHODS):
        verdicts = charts.verdicts(arrived, reference.titles, counting)
        with table:
            show_table("Savings and verdicts", verdicts, partial=len(arrived) < len(METHODS))
    show_chart(charts.totals(arrived, counting))
    left, right = st.columns(2, gap="medium")
    with left:
        place = st.container()
        operation = page_choice(
            "operation", "Operation", {name: name.capitalize() for name in OPERATIONS}, ""
        )
        with place:
            show_chart(charts.per_pass(arrived, counting, operation))
    with right:
        show_chart(charts.funnel(arrived))
    maps = [
        charts.fixed_map(outcome) for outcome in arrived if outcome.method in ("fixed", "kim-kang")
    ]
    show_charts([*maps, charts.pde_stops(arrived), charts.clock(arrived, reference.fast_seconds)])


def _sweep(settings: Settings, over: str, counting: str) -> None:
    data = work.dataset(settings.data)
    if over == "size":
        quantity, jobs = "Codebook size", sweeps.over_size(data.vectors)
    elif over == "count":
        quantity, jobs = (
            "Number of vectors",
            sweeps.over_count(data.vectors, settings.training.size),
        )
    else:
        quantity, jobs = (
            "Dimension",
            sweeps.over_dimension(data.vectors, settings.training.size, data.tiling),
        )
    points, listed = [], list(jobs)
    if not listed:
        raise ValueError("This data has too few distinct vectors to sweep.")
    with work.working("Sweeping") as progress:
        for index, job in enumerate(listed):
            progress.stage(f"{quantity} {job[0]:,}", index, len(listed))
            measure = partial(sweeps.measure, job, progress)
            points.append(work.remembered((over, job[0], job[2], settings.data.key), measure))
    show_chart(charts.sweep(points, counting, quantity))
    if over == "dimension":
        st.caption(
            "An image is cut into larger blocks, and other data gains columns. For 2-D data,"
            " Gaussian noise stands in."
        )
