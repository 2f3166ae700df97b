"""From settings to vectors, with what the player needs to show them as points, pixels or sound."""

from dataclasses import dataclass
from functools import cache, cached_property
from itertools import accumulate
from typing import TYPE_CHECKING

import numpy as np

from vqviz.experiment.settings import MAX_COUNT, Data, Upload
from vqviz.lbg.distance import Array, frozen
from vqviz.lbg.options import as_vectors
from vqviz.signals import audio, images, lpc, toys
from vqviz.signals.blocks import Tiling, parse_block

if TYPE_CHECKING:
    from vqviz.signals.tables import Table

WORKING_PIXELS = 512 * 512
MOST_PLAYED_PIXELS, MOST_PLAYED_FRAMES = 16_000_000, 200_000
SHOWN_SECONDS, NAMED_COLUMNS = 10, 12


@dataclass(frozen=True)
class Sound:
    """The recording on show. Its frames are vectors first, first + 1, …."""

    name: str
    samples: Array
    frames: Array
    first: int


@dataclass(frozen=True)
class Dataset:
    name: str
    vectors: Array
    axes: tuple[str, ...] = ()
    tiling: Tiling | None = None
    sound: Sound | None = None
    notes: tuple[str, ...] = ()  # what was read, and what was left out
    reduced: str = ""  # says so if this is a smaller copy
    firsts: tuple[int, ...] = ()  # each recording's first vector

    @cached_property
    def pixels(self) -> Array:
        assert self.tiling
        return frozen(self.tiling.join(self.vectors.astype(np.uint8)))


def load(data: Data) -> Dataset:
    if data.name == "upload" and not data.uploads:
        raise ValueError("Nothing has been uploaded yet.")
    if data.source == "image":
        return _image(data)
    if data.source == "speech":
        return _speech(data)
    if data.name == "upload":
        return _table(data)
    if data.name == "drawn" and not data.points:
        raise ValueError("The drawing has no points yet.")
    if data.name == "drawn":
        return Dataset("Drawn points", as_vectors(np.reshape(data.points, (-1, 2))), ("x", "y"))
    points = toys.toy(data.name, data.count, data.seed, data.correlation)
    return Dataset(toys.TOYS[data.name][0], as_vectors(points), ("x", "y"))


def image_source(data: Data) -> Upload:
    if data.name == "upload":
        return data.uploads[min(data.which, len(data.uploads) - 1)]
    return Upload(data.name.capitalize(), images.photo(data.name))


def _image(data: Data) -> Dataset:
    source, block = image_source(data), parse_block(data.block)
    image = images.open_image(source.content, MOST_PLAYED_PIXELS if data.whole else WORKING_PIXELS)
    pixels, reduced = images.pixels_of(image, data.colour), ""
    if image.width * image.height < image.info["full_pixels"]:
        megapixels = image.info["full_pixels"] / 1e6
        reduced = f"A {image.width}×{image.height} copy of the {megapixels:.2g}-megapixel image."
    tiling = Tiling(pixels.shape, block)
    return Dataset(
        source.name,
        as_vectors(tiling.cut(pixels)),
        tiling=tiling,
        notes=tuple(image.info["notes"]),
        reduced=reduced,
    )


def table_of(upload: Upload) -> "Table":
    from vqviz.signals.tables import load_table  # pandas is slow to import

    return load_table(upload.content)


def _table(data: Data) -> Dataset:
    table = table_of(data.uploads[0])
    axes = tuple(name for name in data.columns if name in table.columns) or table.columns
    values = table.values[:, [table.columns.index(name) for name in axes]]
    complete = np.isfinite(values).all(axis=1)
    rows = "1 row" if len(values) == 1 else f"{len(values):,} rows"
    listed = ", ".join(axes) if len(axes) <= NAMED_COLUMNS else f"{len(axes)} columns"
    notes = [f"Read {rows}, and trained on {listed}.", *table.notes]
    if not complete.any():
        raise ValueError("Every row has a missing value in one of the chosen columns.")
    if not complete.all():
        gaps, values = table.lines[~complete], values[complete]
        notes.append(
            f"Rows left out for a missing value: {len(gaps):,}, the first on line {gaps[0]}."
        )
    if data.standardise:
        deviations = as_vectors(values).std(axis=0)
        values = (values - values.mean(axis=0)) / np.where(deviations, deviations, 1)
        axes = tuple(f"{name} (standardised)" for name in axes)
        notes.append("Each column is standardised to mean 0 and deviation 1.")
    reduced = ""
    if len(values) > MAX_COUNT and not data.whole:
        reduced = f"A random sample of {MAX_COUNT:,} of the {len(values):,} rows."
        values = values[np.sort(np.random.RandomState(0).choice(len(values), MAX_COUNT, False))]
    name = data.uploads[0].name
    return Dataset(name, as_vectors(values), axes, notes=tuple(notes), reduced=reduced)


@cache  # bounded by the bundled words
def bundled_word(speaker: str, word: str) -> lpc.Analysis:
    return lpc.analyse(*audio.read_audio(audio.bundled(speaker, word)))


def analyse_upload(upload: Upload) -> lpc.Analysis:
    try:
        return lpc.analyse(*audio.read_audio(upload.content))
    except ValueError as error:
        raise ValueError(f"{upload.name}: {error}") from error


def recording_names(data: Data) -> list[str]:
    if data.name == "upload":
        return [upload.name for upload in data.uploads]
    words = audio.bundled_words(data.name)
    return [f"{audio.SPEAKERS[speaker]}: {word.upper()}" for speaker, word in words]


def _speech(data: Data) -> Dataset:
    names = recording_names(data)
    if data.name == "upload":
        name, analyses = f"Your recordings ({len(names)})", map(analyse_upload, data.uploads)
    else:
        name = audio.SPEAKERS.get(data.name, "Four voices")
        analyses = map(bundled_word, *zip(*audio.bundled_words(data.name), strict=True))
    which, cepstra = min(data.which, len(names) - 1), []
    for index, analysis in enumerate(analyses):
        cepstra.append(analysis.cepstra)
        if index == which:
            shown = analysis
    total, most = sum(map(len, cepstra)), MOST_PLAYED_FRAMES if data.whole else MAX_COUNT
    reduced = ""
    if total > most:
        cepstra = [frames[: max(len(frames) * most // total, 1)] for frames in cepstra]
        reduced = f"The first {most / total:.0%} of each recording."

    skipped = int(shown.frames[0])  # leading silence
    frames = shown.frames[: len(cepstra[which])] - skipped
    frames = frames[frames * lpc.HOP + lpc.FRAME <= SHOWN_SECONDS * audio.RATE]
    samples = shown.samples[skipped * lpc.HOP :][: frames[-1] * lpc.HOP + lpc.FRAME].copy()
    label = names[which]
    if len(frames) < len(cepstra[which]):
        label += f", first {SHOWN_SECONDS} s"
    firsts = tuple(accumulate(map(len, cepstra[:-1]), initial=0))
    sound = Sound(label, samples, frames, firsts[which])
    return Dataset(
        name, as_vectors(np.vstack(cepstra)), sound=sound, reduced=reduced, firsts=firsts
    )
