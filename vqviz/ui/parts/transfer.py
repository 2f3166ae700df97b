"""A codebook trained on some images, and used on another."""

from dataclasses import replace

import numpy as np
import streamlit as st

from vqviz.experiment.datasets import Dataset
from vqviz.experiment.runs import Experiment
from vqviz.experiment.settings import Data
from vqviz.exports.pictures import coded_image
from vqviz.lbg.train import train
from vqviz.signals.codec import CodedImage
from vqviz.signals.images import PHOTOS
from vqviz.studies import compression
from vqviz.studies.recipes import resized
from vqviz.ui import work
from vqviz.ui.state import Slot
from vqviz.ui.subject import cost_of, subject_of
from vqviz.ui.widgets import caption, kept
from vqviz.wording import words


def show(slot: Slot, experiment: Experiment) -> None:
    subject = subject_of(slot, experiment)
    images, on_show = _images(slot, experiment.dataset)
    sources, target = _choose(images, on_show)

    def dataset(name: str) -> Dataset:
        data = images[name]
        return work.dataset(data) if data else experiment.dataset

    def key(name: str) -> object:
        data = images[name]
        return data.key if data else subject.data_key

    original = dataset(target)
    tiling = original.tiling
    assert tiling
    recipe = resized(subject.recipe, subject.size, tiling.dimension)
    training = [dataset(name) for name in sources]
    count = max(tiling.count, sum(len(data.vectors) for data in training))

    def code_both_ways() -> tuple[CodedImage, CodedImage]:
        with work.working("Training") as progress:
            own = coded_image(tiling, train(original.vectors, **recipe, on_pass=progress))
            if sources == [target]:
                return own, own
            vectors = np.vstack([compression.blocks_like(data.pixels, tiling) for data in training])
            codebook = train(vectors, **recipe, on_pass=progress).codebook
            return own, compression.encode(tiling, original.vectors, codebook)

    own, borrowed = work.remembered(
        ("transfer", subject.key, key(target), *map(key, sources)),
        code_both_ways,
        cost_of((count, tiling.dimension), recipe, runs=2),
    )
    pixels = original.pixels
    own_psnr, psnr = (compression.figures(pixels, file).psnr for file in (own, borrowed))
    pictures = {
        f"Original. {original.reduced}": pixels,
        f"With a codebook of its own: PSNR {words.decibels(own_psnr)}": own.decode(),
        f"Trained on {', '.join(sources)}: {compared(psnr, own_psnr)}": borrowed.decode(),
    }
    for column, (text, picture) in zip(st.columns(3), pictures.items(), strict=True):
        with column:
            st.image(picture, width="stretch", output_format="PNG", alt=text)
            caption(text)


def compared(psnr: float, own_psnr: float) -> str:
    text, change = f"PSNR {words.decibels(psnr)}", round(psnr, 2) - round(own_psnr, 2)
    if not np.isfinite(change) or not change:
        return text
    return f"{text}, a {'gain' if change > 0 else 'loss'} of {words.decibels(abs(change))}"


def _images(slot: Slot, shown: Dataset) -> tuple[dict[str, Data | None], str]:
    """Every image by its label, cut as the one on show is; and that one's label.

    None stands for a saved run's image, which no settings describe.
    """
    assert shown.tiling
    data = replace(slot.settings.data, block="{}x{}".format(*shown.tiling.block))
    images: dict[str, Data | None] = {}
    if slot.opened:
        data = replace(data, colour=shown.tiling.channels == 3)
        images[f"{shown.name} (saved run)"] = None
    for which, upload in enumerate(data.uploads):
        images[f"{upload.name} (upload {which + 1})"] = replace(data, name="upload", which=which)
    images |= {name.capitalize(): replace(data, name=name, which=0) for name in PHOTOS}
    if slot.opened:
        return images, next(iter(images))
    if data.name == "upload":
        return images, list(images)[min(data.which, len(data.uploads) - 1)]
    return images, data.name.capitalize()


def _choose(images: dict[str, Data | None], on_show: str) -> tuple[list[str], str]:
    """The images to train on, and the one to encode. A new image on show starts the choice anew."""
    names = list(images)
    another = next(name for name in names if name != on_show)  # an upload, if there is one
    edition = hash((on_show, *names))
    with st.container(horizontal=True):
        sources = kept(st.multiselect, f"train-on-{edition}", "Train on", names, [another])
        target = kept(st.selectbox, f"encode-{edition}", "Encode", names, names.index(on_show))
    if not sources:
        raise ValueError("Choose at least one image to train on.")
    return sources, target
