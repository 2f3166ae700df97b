"""Kim & Kang's half of /papers."""

from functools import partial

import streamlit as st

from vqviz.charts.papers import kim_kang_claim, kim_kang_figure, kim_kang_table
from vqviz.experiment.settings import MAX_ITERATIONS
from vqviz.studies import kim_kang, published
from vqviz.ui import controls
from vqviz.ui.comparing import outcomes
from vqviz.ui.player import current_experiment
from vqviz.ui.state import Slot, visit
from vqviz.ui.subject import subject_of
from vqviz.ui.widgets import (
    caption,
    kept,
    note,
    show_chart,
    show_notices,
    show_table,
    show_unfinished,
)


def show(slot: Slot) -> None:
    with st.container():
        show_notices()
        subject = subject_of(slot, current_experiment(slot))
        caption(
            "This is not the paper's data. Their recordings are private, and on them they"
            f" published a saving of {published.KIM_KANG_SAVING_PERCENT}% with no loss of quality."
        )
    subject = subject.changed(
        tolerance=0, stop="relative", max_iterations=MAX_ITERATIONS, escape=False
    )

    left, right = st.columns([3, 2], gap="medium")
    chart, figure = left.empty(), partial(kim_kang_figure, about=subject.about)
    with right:
        _three_points()
    found, _ = outcomes(
        subject, kim_kang.METHODS, lambda so_far: show_unfinished(chart, figure(so_far))
    )
    with chart:
        show_chart(figure(found))
    first, last = published.KIM_KANG_FIRST_FIXED
    show_table(
        kim_kang_claim(found, subject.about),
        "Savings are multiplications in the iterations, against full search's, with each rule"
        f" alone. Their first codewords were fixed after {first} to {last} iterations.",
    )
    controls.smaller_copy(slot, subject.dataset.reduced)
    if kept(st.toggle, "kim-kang-table", "Their Table 1"):
        theirs = found[kim_kang.METHODS.index("kim-kang")]
        show_table(
            kim_kang_table(theirs, subject.dataset.vectors.shape[1], subject.about),
            "Under Kim–Kang's rule, for T vectors of K components and C codewords. ΔT and ΔC are"
            " those that are not fixed.",
        )


def _three_points() -> None:
    approximate, exact = kim_kang.three_points()
    note(
        "The published rule is not exact",
        "It skips every vector in a fixed cell, so a moving codeword can never capture one."
        f" Vectors 0, 8 and 11 from codewords 4 and 16 end at {approximate[0]:g} and"
        f" {approximate[1]:g}; plain LBG ends at {exact[0]:g} and {exact[1]:g}. Part of the saving"
        " comes from stopping sooner, usually at a worse codebook. The exact rule, Fixed, is due"
        " to Kaukoranta, Fränti & Nevalainen (2000).",
    )
    if st.button("Open the three points in the player", icon=":material/arrow_forward:"):
        visit().slots["points"].change(data="three", rules="kim-kang", versus="fixed", alpha=None)
        visit().turn_to = "points"
        st.rerun()
