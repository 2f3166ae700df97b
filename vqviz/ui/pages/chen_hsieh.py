"""Chen & Hsieh's half of /papers."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any

import streamlit as st

from vqviz.charts.papers import chen_hsieh_figures, chen_hsieh_headline
from vqviz.experiment.cost import Cost
from vqviz.experiment.datasets import Dataset
from vqviz.signals.blocks import Tiling
from vqviz.signals.images import Pixels
from vqviz.studies.chen_hsieh import (
    ITERATIONS,
    LARGEST_SIZE,
    SIZE,
    Findings,
    PaperTable,
    Reproduction,
    is_their_image,
)
from vqviz.studies.compression import blocks_like
from vqviz.ui import controls, uploads, work
from vqviz.ui.state import Slot
from vqviz.ui.subject import about
from vqviz.ui.widgets import (
    caption,
    kept,
    note,
    show_chart,
    show_charts,
    show_notices,
    show_table,
    show_unfinished,
)
from vqviz.wording import words

OTHER_TABLES = (
    Reproduction.table_1,
    Reproduction.table_2,
    Reproduction.table_3,
    Reproduction.table_4a,
    Reproduction.table_5,
)
SET_UP = (
    "Their set-up and their counting: 4×4 blocks, one partition for each split, 18 iterations. We"
    " take δ = 1."
)


def show(slot: Slot) -> None:
    key, data = _image(slot)
    grey = _grey(data.pixels)
    same_image = is_their_image(grey)
    text = about(data, "grey, in 4×4 blocks") + " The published values are for Lena."
    with st.container():
        show_notices()
        if same_image:
            caption("This is the paper's photograph, Lena, so like is compared with like.")
        else:
            caption(
                "This is not the paper's photograph, so the figures differ. Theirs, the 512×512"
                " Lena, cannot be shipped: upload it to compare like with like."
            )

    with work.working("Training") as progress:
        paper = cache(lambda: Reproduction(grey, progress))
        cost = Cost(grey.size // 16, 16, LARGEST_SIZE, ITERATIONS, "tie+pde", runs=2)

        def computed(part: Callable[[Reproduction], Any]) -> Any:
            return work.remembered((part.__name__, key), lambda: part(paper()), cost)

        left, right = st.columns([3, 2], gap="medium")
        chart, image = left.empty(), "Lena" if same_image else data.name

        def table_4b(reproduction: Reproduction) -> PaperTable:
            show_unfinished(chart, chen_hsieh_headline([], image, text))
            return reproduction.table_4b()

        headline = computed(table_4b)
        with chart:
            show_chart(chen_hsieh_headline(headline.rows, image, text))
        with right:
            _findings(computed(Reproduction.findings))
        show_table(headline.report(same_image, text), SET_UP)
        controls.smaller_copy(slot, data.reduced)
        if kept(st.toggle, "chen-hsieh-figures", "Their Figures 1 to 3"):
            show_charts([replace(each, about=text) for each in computed(chen_hsieh_figures)])
        if kept(st.toggle, "chen-hsieh-tables", "Their other tables"):
            for table in OTHER_TABLES:
                show_table(computed(table).report(same_image, text))


def _image(slot: Slot) -> tuple[str, Dataset]:
    """The image on show, and a key for it."""
    if slot.opened:
        return slot.opened.digest, uploads.saved_experiment(slot.opened).dataset
    data = replace(slot.settings.data, block="4x4", colour=False)
    return data.key, work.dataset(data)


def _grey(pixels: Pixels) -> Pixels:
    tiling = Tiling(pixels.shape[:2], (4, 4))
    return tiling.join(blocks_like(pixels, tiling))


def _findings(found: Findings) -> None:
    _, additions, comparisons = found.as_paper
    _, all_additions, merged_comparisons = found.exact
    _, full_additions, full_comparisons = found.full_search
    note(
        "PDE's subtractions are not counted",
        "Their additions can be matched only by leaving out the subtraction before each of PDE's"
        f" squares. At {SIZE} codewords that gives {additions:.1f} per vector here. With them it is"
        f" {all_additions:.1f}, a saving of {words.percent(1 - all_additions / full_additions)}"
        f" instead of {words.percent(1 - additions / full_additions)}.",
    )
    note(
        "The bubble sort is behind the comparisons",
        f"Sorting the table by bubble sort takes {found.table_as_paper[2]:.1f} of the"
        f" {comparisons:.1f} comparisons per vector at {SIZE} codewords. With a merge sort the"
        f" total is {merged_comparisons:.1f}, against full search's {full_comparisons:.0f}.",
    )
