"""/papers: both papers' tables and figures, computed now, beside what they published."""

from dataclasses import replace
from functools import cache, partial

import streamlit as st

from vqviz.charts.papers import chen_hsieh_figures, kim_kang_figure
from vqviz.experiment.settings import MAX_ITERATIONS
from vqviz.studies import kim_kang, published
from vqviz.studies.chen_hsieh import SIZE, PaperTable, Reproduction
from vqviz.ui import controls, work
from vqviz.ui.comparing import outcomes
from vqviz.ui.player import keep_address
from vqviz.ui.state import Slot, visit
from vqviz.ui.widgets import (
    as_columns,
    page_choice,
    refusals,
    show_chart,
    show_charts,
    show_notices,
    show_table,
)
from vqviz.wording import words
from vqviz.wording.colours import METHODS

TABS = {"chen-hsieh": "Chen & Hsieh, 1991", "kim-kang": "Kim & Kang, 2005"}
# Their headline table comes first.
TABLES = ("table_4b", "table_1", "table_2", "table_3", "table_4a", "table_5")


def show() -> None:
    with controls.row():
        tab = page_choice("papers-tab", "Paper", TABS, label_visibility="visible")
        source = "image"
        if tab == "kim-kang":
            source = page_choice(
                "papers-source",
                "Source",
                {"speech": "Speech", "image": "Image"},
                "source",
                label_visibility="visible",
            )
        slot = visit().slots[source]
        controls.data(slot)
        if tab == "kim-kang":
            controls.codebook(slot)
    keep_address(slot.settings, source=source, tab=tab)
    with st.container():
        show_notices()
    with refusals():
        (_chen_hsieh if tab == "chen-hsieh" else _kim_kang)(slot)


def _chen_hsieh(slot: Slot) -> None:
    grey = replace(slot.settings.data, block="4x4", colour=False)
    data = work.dataset(grey)
    controls.smaller_copy(slot, data.reduced)
    st.markdown(
        "Their set-up: 4×4 blocks, one partition for each split, 18 iterations; we take δ = 1. The"
        " **published** values are for the 512×512 Lena image, which cannot be shipped, so the"
        " differences here are mostly between the two photographs. Upload that image to compare"
        " like with like."
    )
    with work.working("Training") as progress:
        paper = cache(lambda: Reproduction(data.pixels, progress))

        def compute(table: str) -> PaperTable:
            return getattr(paper(), table)()

        for index, name in enumerate(TABLES):
            progress.stage(name.replace("table_", "Table "), index, len(TABLES) + 1)
            table = work.remembered((name, grey.key), partial(compute, name))
            show_table(table.title, table.cells())
            if not index:
                _findings(*work.remembered(("findings", grey.key), lambda: paper().findings()))
        figures = work.remembered(("figures", grey.key), lambda: chen_hsieh_figures(paper()))
    show_charts(figures, across=3)


def _findings(as_paper: list[float], exact: list[float], full: list[float], bubble: float) -> None:
    left, right = st.columns(2)
    left.info(
        "Their additions can be matched only by leaving out the subtraction before each of PDE's"
        f" squares. At {SIZE} codewords that gives {as_paper[1]:.1f} here; with them it is"
        f" {exact[1]:.1f}, a saving of {1 - exact[1] / full[1]:.1%} instead of"
        f" {1 - as_paper[1] / full[1]:.1%}.",
        title="PDE's subtractions are not counted",
    )
    right.info(
        f"Sorting the table by bubble sort takes {bubble:.1f} of the {as_paper[2]:.1f} comparisons "
        f"per vector at {SIZE} codewords. With a merge sort the total is {exact[2]:.1f}, "
        f"against full search's {full[2]:.0f}.",
        title="The bubble sort is behind the comparisons",
    )


def _kim_kang(slot: Slot) -> None:
    settings = slot.settings.changed(stop="still", iterations=MAX_ITERATIONS)
    data = work.dataset(settings.data)
    controls.smaller_copy(slot, data.reduced)
    st.markdown(
        f"They **published** a saving of {published.KIM_KANG_SAVING_PERCENT}% on private"
        " recordings, with savings from iteration"
        f" {' to '.join(map(str, published.KIM_KANG_FIRST_FIXED))} on, and no loss of quality. Here"
        " each method runs from one start until nothing moves, and savings are multiplications in"
        " the LBG iterations against plain LBG's."
    )
    place = st.empty()
    for arrived, _ in outcomes(settings, kim_kang.METHODS):
        rows = [
            {
                "Method": METHODS[outcome.method].label,
                "Saved: ours": words.percent(kim_kang.saving(outcome, arrived[0])),
                "Saved: published": (
                    f"{published.KIM_KANG_SAVING_PERCENT}%" * (outcome.method == "kim-kang")
                ),
                "Distortion added": f"{outcome.verdict.added_distortion:+.2%}",
                "Iterations": len(outcome.fixed),
                "First fixed after": kim_kang.first_fixed(outcome) or "none",
            }
            for outcome in arrived
        ]
        with place:
            show_table(
                "The claim beside ours", as_columns(rows), partial=len(rows) < len(kim_kang.METHODS)
            )

    left, right = st.columns([3, 2], gap="medium")
    with left:
        show_chart(kim_kang_figure(arrived))
    with right:
        _three_points()
    theirs = arrived[kim_kang.METHODS.index("kim-kang")]
    show_table(
        "Table 1. ΔT·ΔC against the counted work (Kim–Kang, approximate)",
        kim_kang.table_1(theirs, data.vectors.shape[1]),
    )
    st.caption("T vectors of K components and C codewords; ΔT and ΔC are those that are not fixed.")


def _three_points() -> None:
    approximate, plain = kim_kang.three_points()
    st.info(
        "It skips every vector in a fixed cell, so a moving codeword can never capture one."
        f" Vectors 0, 8 and 11 from codewords 4 and 16 end at {approximate[0]:g} and"
        f" {approximate[1]:g}; plain LBG ends at {plain[0]:g} and {plain[1]:g}. Part of the saving"
        " comes from stopping sooner, usually at a worse codebook. The exact rule, *Fixed*, is due"
        " to Kaukoranta, Fränti & Nevalainen (2000).",
        title="The published rule is not exact",
    )
    if st.button("Open the three points in the player", icon=":material/arrow_forward:"):
        slot = visit().slots["points"]
        slot.change(data="three", rules="kim-kang", versus="fixed", alpha=None)
        visit().turn_to = "points"
        st.rerun()
