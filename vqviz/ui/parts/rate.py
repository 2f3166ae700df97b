"""The image on show, coded with several block shapes and codebook sizes."""

from functools import partial

import streamlit as st

from vqviz.charts.image import RatePoint, rate_distortion, rate_report
from vqviz.experiment.runs import Experiment
from vqviz.experiment.settings import BLOCKS
from vqviz.exports.pictures import coded_image
from vqviz.lbg.train import OnPass, train
from vqviz.signals.blocks import Tiling, parse_block
from vqviz.signals.images import Pixels
from vqviz.studies import compression
from vqviz.studies.recipes import Recipe, resized
from vqviz.ui import work
from vqviz.ui.state import Slot
from vqviz.ui.subject import about, cost_of, recipe_key, subject_of
from vqviz.ui.widgets import kept, show_chart, show_table
from vqviz.wording import words

SIZES = [2**power for power in range(1, 13)]
USUAL_BLOCKS, USUAL_SIZES = ["2x2", "4x4", "8x2", "16x1"], [16, 64, 256]
MOST_BLOCKS = 6


def show(slot: Slot, experiment: Experiment) -> None:
    subject = subject_of(slot, experiment)
    data, pixels = subject.dataset, subject.dataset.pixels
    assert data.tiling
    with st.container(horizontal=True, vertical_alignment="bottom"):
        blocks = kept(
            st.multiselect,
            "rate-blocks",
            "Block shapes",
            BLOCKS,
            USUAL_BLOCKS,
            format_func=lambda block: block.replace("x", "×"),
            max_selections=MOST_BLOCKS,
        )
        sizes = kept(st.multiselect, "rate-sizes", "Codebook sizes", SIZES, USUAL_SIZES)
        with_codebook = kept(st.toggle, "rate-codebook", "Count the codebook", True)
    chosen = {(parse_block(block), size) for block in blocks for size in sizes}
    jobs = sorted(chosen | {(data.tiling.block, subject.size)})

    points = {}
    tilings = {block: Tiling(pixels.shape, block) for block, _ in jobs}
    recipes = [resized(subject.recipe, size, tilings[block].dimension) for block, size in jobs]
    costs = [
        cost_of((tilings[block].count, tilings[block].dimension), recipe)
        for (block, _), recipe in zip(jobs, recipes, strict=True)
    ]
    with work.working("Encoding") as progress:
        work.ask_first(("rate", subject.key, *jobs), costs)
        for index, (block, size) in enumerate(jobs):
            task = f"{block[0]}×{block[1]} blocks, {words.counted(size, 'codeword')}"
            progress.stage(task, index, len(jobs))
            point = work.remembered(
                ("rate", subject.data_key, block, recipe_key(recipes[index])),
                partial(_measure, pixels, tilings[block], recipes[index], progress),
                costs[index],
            )
            points[block, point.size] = point  # sizes past the distinct blocks give one codebook
        scalar, jpeg = work.remembered(
            ("scalar and JPEG", subject.data_key),
            lambda: (list(compression.scalar_curve(pixels)), list(compression.jpeg_curve(pixels))),
        )
    measured = list(points.values())
    show_chart(rate_distortion(measured, scalar, jpeg, with_codebook, about(data)))
    show_table(
        rate_report(measured, about(data)),
        "Each is trained as the run above is, and that run is among them. A codebook never has"
        " more codewords than the image has distinct blocks.",
    )


def _measure(pixels: Pixels, tiling: Tiling, recipe: Recipe, on_pass: OnPass) -> RatePoint:
    run = train(tiling.cut(pixels), **recipe, on_pass=on_pass)
    figures = compression.figures(pixels, coded_image(tiling, run))
    return RatePoint(tiling.block, len(run.codebook), figures)
