"""The image run on show as a compressed file, with its figures and its other downloads."""

from pathlib import PurePath

import streamlit as st

from vqviz.charts.image import figures_report
from vqviz.experiment.cost import Cost
from vqviz.experiment.datasets import image_source
from vqviz.experiment.runs import Experiment
from vqviz.experiment.settings import Upload
from vqviz.exports.csv_files import codebook_csv
from vqviz.exports.pictures import atlas_png, coded_image
from vqviz.signals import images
from vqviz.signals.blocks import Tiling
from vqviz.signals.codec import CodedImage, read_coded
from vqviz.studies import compression
from vqviz.studies.compression import Figures
from vqviz.studies.report import Column
from vqviz.ui import uploads, work
from vqviz.ui.state import Slot
from vqviz.ui.subject import Subject, shape_of, subject_of
from vqviz.ui.widgets import download, kept, plain, show_table
from vqviz.wording import words


def show(slot: Slot, experiment: Experiment) -> None:
    data, run = experiment.dataset, experiment.run
    tiling = data.tiling
    assert tiling
    stem = PurePath(data.name).stem.lower()
    coded, own_figures = _own_file(experiment, tiling)
    files, figures, names = [coded], [own_figures], ["This run"]

    table, downloads = st.container(), st.container(horizontal=True)
    with downloads:
        download("Compressed file", f"{stem}.vqz", coded.to_bytes)
        download("Reconstruction", f"{stem}-vq.png", lambda: images.image_file(coded.decode()))
        download("Codewords as tiles", f"{stem}-atlas.png", lambda: atlas_png(tiling, run.codebook))
        download("Codebook", f"{stem}-codebook.csv", lambda: codebook_csv(run.codebook))
    if kept(st.toggle, "best-file", "Also make the best file that we can, at full size"):
        best, best_figures = _best_file(slot, subject_of(slot, experiment))
        files, figures, names = [*files, best], [*figures, best_figures], [*names, "Best file"]
        with downloads:
            download("Best file", f"{stem}-best.vqz", best.to_bytes)

    labels = [
        Column("File", names),
        Column("Width (pixels)", [file.tiling.shape[1] for file in files]),
        Column("Height (pixels)", [file.tiling.shape[0] for file in files]),
        Column("Codewords", [len(file.codebook) for file in files], ","),
    ]
    about = f"{data.name}, {shape_of(data)}."
    if data.reduced:
        about += f" This run: {data.reduced}"
    with table:
        show_table(
            figures_report("Figures of the compressed file", labels, figures, about),
            "Measured on the file itself, with its 8-bit codebook. SNR is against the pixels' mean"
            " square.",
        )
    _open_a_file()


def _own_file(experiment: Experiment, tiling: Tiling) -> tuple[CodedImage, Figures]:
    def measure() -> tuple[CodedImage, Figures]:
        coded = coded_image(tiling, experiment.run)
        return coded, compression.figures(experiment.dataset.pixels, coded)

    cost = Cost(tiling.count, tiling.dimension, size=1, iterations=0)  # nothing is searched
    return work.remembered(("figures", experiment.trained), measure, cost)


def _best_file(slot: Slot, subject: Subject) -> tuple[CodedImage, Figures]:
    data, key = subject.dataset, subject.data_key
    tiling = data.tiling
    assert tiling
    pixels = data.pixels
    if data.reduced and not slot.opened:
        source, colour = image_source(slot.settings.data), slot.settings.data.colour
        key = source.digest, colour, tiling.block
        pixels = work.remembered(
            ("full size", key), lambda: images.pixels_of(images.open_image(source.content), colour)
        )

    def compress() -> tuple[CodedImage, Figures]:
        with work.working("Encoding") as progress:
            coded = compression.compress(pixels, tiling.block, subject.size, "best", progress)
            return coded, compression.figures(pixels, coded)

    count = Tiling(pixels.shape, tiling.block).count
    cost = Cost(count, tiling.dimension, subject.size, escape=True)
    return work.remembered(("best", key, subject.size), compress, cost)


def _open_a_file() -> None:
    def take(files: list[Upload]) -> None:
        read_coded(files[0].content)  # a damaged file does not replace the one on show
        st.session_state["compressed-file"] = files[0]

    uploads.receiver("vqz", take, st.file_uploader, "Open a compressed file", width=420)
    file = st.session_state.get("compressed-file")
    if not file:
        return
    coded = work.remembered(("coded", file.digest), lambda: read_coded(file.content))
    pixels = work.remembered(("decoded", file.digest), coded.decode)
    tiling, size = coded.tiling, len(file.content)
    caption = (
        f"{file.name}: {tiling.shape[1]}×{tiling.shape[0]}, "
        f"{words.counted(len(coded.codebook), 'codeword')}, "
        f"{size:,} bytes, {8 * size / tiling.pixels:.3f} bit/pixel"
    )
    width = min(tiling.shape[1], 900)
    st.image(pixels, plain(caption), width=width, output_format="PNG", alt="The decoded image")
    name = f"{PurePath(file.name).stem}-decoded.png"
    download("Decoded image", name, lambda: images.image_file(pixels))
