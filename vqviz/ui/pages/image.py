"""/image: training, encoding and decoding a photograph."""

from dataclasses import replace
from functools import partial
from pathlib import PurePath

import numpy as np
import streamlit as st

from vqviz.charts.image import figures_row, rate_distortion
from vqviz.experiment.datasets import image_source
from vqviz.experiment.runs import Experiment
from vqviz.experiment.settings import BLOCKS, Settings
from vqviz.exports import pictures
from vqviz.exports.csv_files import codebook_csv
from vqviz.lbg.train import train
from vqviz.signals import images
from vqviz.signals.blocks import parse_block
from vqviz.signals.codec import CodedImage, read_coded
from vqviz.studies import compression
from vqviz.studies.compression import Figures
from vqviz.ui import work
from vqviz.ui.explorer import explore
from vqviz.ui.run_savings import savings
from vqviz.ui.state import Slot
from vqviz.ui.widgets import as_columns, download, plain, show_chart, show_table
from vqviz.wording import words

SIZES = [2**power for power in range(1, 13)]


def show() -> None:
    parts = {
        "savings": ("Savings", savings),
        "files": ("Figures and files", _files),
        "rate": ("Rate and distortion", _rate_and_distortion),
        "transfer": ("Train on one, encode another", _transfer),
    }
    explore("image", parts)


def _files(slot: Slot, experiment: Experiment) -> None:
    data, run = experiment.dataset, experiment.run
    tiling = data.tiling
    assert tiling
    stem = PurePath(data.name).stem.lower()
    coded = compression.encode(tiling, data.vectors, run.codebook)
    files = {
        "This run" + ", smaller copy" * bool(data.reduced): (
            coded,
            compression.figures(data.pixels, coded),
        )
    }
    if not slot.opened and (not data.reduced or st.toggle("Also encode the image at full size")):
        files["Best start, full size"] = _best_file(slot.settings)
    rows = [{"Codebook": name} | figures_row(figures) for name, (_, figures) in files.items()]
    show_table("Figures of the compressed file", as_columns(rows))
    st.caption(
        "Measured on the file itself, with its 8-bit codebook. SNR is against the pixels' mean"
        " square."
    )
    with st.container(horizontal=True):
        for name, (file, _) in files.items():
            download(f"Compressed file: {name.lower()}", f"{stem}.vqz", file.to_bytes)
        download("Reconstruction", f"{stem}-vq.png", lambda: images.image_file(coded.decode()))
        download("Atlas", f"{stem}-atlas.png", lambda: pictures.atlas_png(tiling, run.codebook))
        download("Codebook", f"{stem}-codebook.csv", lambda: codebook_csv(run.codebook))
        download(
            "Training as a GIF", f"{stem}-training.gif", lambda: pictures.training_gif(tiling, run)
        )
    _reopen()


def _best_file(settings: Settings) -> tuple[CodedImage, Figures]:
    def compute() -> tuple[CodedImage, Figures]:
        with work.working("Encoding") as progress:
            pixels = images.pixels_of(
                images.open_image(image_source(settings.data).content), settings.data.colour
            )
            coded = compression.compress(
                pixels, parse_block(settings.data.block), settings.training.size, "best", progress
            )
            return coded, compression.figures(pixels, coded)

    return work.remembered(("best", settings.data.key, settings.training.size), compute)


def _reopen() -> None:
    file = st.file_uploader("Open a compressed file", "vqz", width=420)
    if not file:
        return
    coded = read_coded(file.getvalue())
    tiling, pixels = coded.tiling, coded.decode()
    caption = (
        f"{file.name}: {tiling.shape[1]}×{tiling.shape[0]}, {len(coded.codebook)} codewords, "
        f"{file.size:,} bytes, {8 * file.size / tiling.pixels:.3f} bit/pixel"
    )
    st.image(
        pixels,
        plain(caption),
        width=min(tiling.shape[1], 900),
        output_format="PNG",
        alt="The decoded image",
    )
    download("Decoded image", "decoded.png", lambda: images.image_file(pixels))


def _rate_and_distortion(slot: Slot, experiment: Experiment) -> None:
    pixels = experiment.dataset.pixels
    with st.container(horizontal=True, vertical_alignment="bottom"):
        blocks = st.multiselect(
            "Block shapes", BLOCKS, ["2x2", "4x4", "8x2", "16x1"], max_selections=7
        )
        sizes = sorted(st.multiselect("Codebook sizes", SIZES, [16, 64, 256]))
        with_codebook = st.toggle("Count the codebook", True)
    if not blocks or not sizes:
        raise ValueError("Choose at least one block shape and one codebook size.")
    start = slot.settings.training.start
    picture = slot.opened.digest if slot.opened else slot.settings.data.key

    def figures(block: str, size: int) -> Figures:
        return compression.figures(
            pixels, compression.compress(pixels, parse_block(block), size, start, progress)
        )

    results: dict[str, dict[int, Figures]] = {block: {} for block in blocks}
    jobs = [(block, size) for block in blocks for size in sizes]
    with work.working("Encoding") as progress:
        for index, (block, size) in enumerate(jobs):
            progress.stage(f"{block} blocks, {size} codewords", index, len(jobs))
            results[block][size] = work.remembered(
                (block, size, start, picture), partial(figures, block, size)
            )
        scalar = work.remembered(
            ("scalar", picture), lambda: list(compression.scalar_curve(pixels))
        )
        jpeg = work.remembered(("jpeg", picture), lambda: list(compression.jpeg_curve(pixels)))
    show_chart(rate_distortion(results, scalar, jpeg, with_codebook))
    rows = [
        {"Block": block.replace("x", "×"), "Codewords": size} | figures_row(results[block][size])
        for block, size in jobs
    ]
    show_table("Figures for each shape and size", as_columns(rows))


def _transfer(slot: Slot, experiment: Experiment) -> None:
    settings = slot.settings
    choices = {
        name.capitalize(): replace(settings.data, name=name, which=0) for name in images.PHOTOS
    }
    for which, upload in enumerate(settings.data.uploads):
        choices[f"{upload.name} (upload {which + 1})"] = replace(
            settings.data, name="upload", which=which
        )
    with st.container(horizontal=True):
        teachers = st.multiselect("Train on", list(choices), ["Astronaut"])
        pupil = st.selectbox("Encode", list(choices))
    if not teachers:
        raise ValueError("Choose at least one image to train on.")
    target = work.dataset(choices[pupil])
    assert target.tiling
    tiling = target.tiling

    def coded_with(names: list[str]) -> CodedImage:
        vectors = np.vstack(
            [compression.blocks_like(work.dataset(choices[name]).pixels, tiling) for name in names]
        )
        recipe = settings.training.arguments(tiling.dimension)
        return compression.encode(
            tiling, target.vectors, train(vectors, **recipe, on_pass=progress).codebook
        )

    with work.working("Training") as progress:
        files = [
            work.remembered(
                (
                    "transfer",
                    *(choices[name].key for name in names),
                    choices[pupil].key,
                    settings.training,
                ),
                partial(coded_with, names),
            )
            for names in (teachers, [pupil])
        ]
    borrowed, own = (compression.figures(target.pixels, file).psnr for file in files)
    loss = f": a loss of {words.decibels(own - borrowed)}" if np.isfinite(own - borrowed) else ""
    captions = [
        f"Original. {target.reduced}",
        f"With a codebook of its own: PSNR {words.decibels(own)}",
        f"Trained on {', '.join(teachers)}: PSNR {words.decibels(borrowed)}{loss}",
    ]
    shown = (target.pixels, files[1].decode(), files[0].decode())
    for column, pixels, caption in zip(st.columns(3), shown, captions, strict=True):
        column.image(pixels, plain(caption), width="stretch", output_format="PNG", alt=caption)
