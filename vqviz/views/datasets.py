"""From settings to vectors, with what the player needs to show them as points, pixels or sound."""

from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from vqviz.lbg.distance import Array
from vqviz.lbg.options import as_vectors
from vqviz.signals import audio, images, lpc, toys
from vqviz.signals.blocks import Tiling, parse_block
from vqviz.views.settings import MAX_COUNT, Settings, Upload

if TYPE_CHECKING:
    from vqviz.signals.tables import Table

WORKING_PIXELS = 512 * 512
MOST_PLAYED_PIXELS, MOST_PLAYED_FRAMES = 16_000_000, 200_000
SHOWN_SECONDS = 10
DATA_FIELDS = (
    *("source", "data", "count", "seed", "block", "colour", "which", "whole"),
    *("points", "uploads", "columns", "standardise"),
)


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

    @property
    def pixels(self) -> Array:
        assert self.tiling
        return self.tiling.join(images.to_bytes(self.vectors))


def load(settings: Settings) -> Dataset:
    if settings.data == "upload" and not settings.uploads:
        raise ValueError("Nothing has been uploaded yet.")
    if settings.source == "image":
        return _image(settings)
    if settings.source == "speech":
        return _speech(settings)
    if settings.data == "upload":
        return _table(settings)
    if settings.data == "drawn":
        return Dataset("Drawn points", as_vectors(np.reshape(settings.points, (-1, 2))), ("x", "y"))
    points = toys.toy(settings.data, settings.count, settings.seed)
    return Dataset(toys.TOYS[settings.data][0], as_vectors(points), ("x", "y"))


def image_source(settings: Settings) -> Upload:
    if settings.data == "upload":
        return settings.uploads[min(settings.which, len(settings.uploads) - 1)]
    return Upload(settings.data.capitalize(), images.photo(settings.data))


def _image(settings: Settings) -> Dataset:
    source, block = image_source(settings), parse_block(settings.block)
    image = images.open_image(
        source.content, MOST_PLAYED_PIXELS if settings.whole else WORKING_PIXELS
    )
    pixels, reduced = images.pixels_of(image, settings.colour), ""
    if image.width * image.height < image.info["full_pixels"]:
        megapixels = image.info["full_pixels"] / 1e6
        reduced = f"A {image.width}×{image.height} copy of the {megapixels:.2g}-megapixel image."
    tiling = Tiling(pixels.shape, block)
    return Dataset(source.name, as_vectors(tiling.cut(pixels)), tiling=tiling, reduced=reduced)


def table_of(upload: Upload) -> "Table":
    from vqviz.signals.tables import load_table  # pandas is slow to import

    return load_table(upload.content)


def _table(settings: Settings) -> Dataset:
    table = table_of(settings.uploads[0])
    axes = tuple(name for name in settings.columns if name in table.columns) or table.columns
    values = table.values[:, [table.columns.index(name) for name in axes]]
    complete = np.isfinite(values).all(axis=1)
    notes = [f"Read {len(values):,} rows and {len(table.columns)} numeric columns.", *table.notes]
    if not complete.any():
        raise ValueError("Every row has a missing value in one of the chosen columns.")
    if not complete.all():
        gaps, values = table.lines[~complete], values[complete]
        notes.append(
            f"Rows left out for a missing value: {len(gaps):,}, the first on line {gaps[0]}."
        )
    if settings.standardise:
        deviations = as_vectors(values).std(axis=0)
        values = (values - values.mean(axis=0)) / np.where(deviations, deviations, 1)
        axes = tuple(f"{name} (standardised)" for name in axes)
    reduced = ""
    if len(values) > MAX_COUNT and not settings.whole:
        reduced = f"A random sample of {MAX_COUNT:,} of the {len(values):,} rows."
        values = values[np.sort(np.random.RandomState(0).choice(len(values), MAX_COUNT, False))]
    name = settings.uploads[0].name
    return Dataset(name, as_vectors(values), axes, notes=tuple(notes), reduced=reduced)


@cache  # bounded by the bundled words
def bundled_word(speaker: str, word: str) -> lpc.Analysis:
    return lpc.analyse(*audio.read_audio(audio.bundled(speaker, word)))


def analyse_upload(upload: Upload) -> lpc.Analysis:
    try:
        return lpc.analyse(*audio.read_audio(upload.content))
    except ValueError as error:
        raise ValueError(f"{upload.name}: {error}") from error


def _bundled_words(data: str) -> list[tuple[str, str]]:
    speakers = audio.SPEAKERS if data == "all" else [data]
    return [(speaker, word) for speaker in speakers for word in audio.WORDS]


def recording_names(settings: Settings) -> list[str]:
    if settings.data == "upload":
        return [upload.name for upload in settings.uploads]
    words = _bundled_words(settings.data)
    return [f"{audio.SPEAKERS[speaker]}: {word.upper()}" for speaker, word in words]


def _speech(settings: Settings) -> Dataset:
    names = recording_names(settings)
    if settings.data == "upload":
        name, analyses = f"Your recordings ({len(names)})", map(analyse_upload, settings.uploads)
    else:
        name = audio.SPEAKERS.get(settings.data, "Four voices")
        analyses = map(bundled_word, *zip(*_bundled_words(settings.data), strict=True))
    which, cepstra = min(settings.which, len(names) - 1), []
    for index, analysis in enumerate(analyses):
        cepstra.append(analysis.cepstra)
        if index == which:
            shown = analysis
    total, most = sum(map(len, cepstra)), MOST_PLAYED_FRAMES if settings.whole else MAX_COUNT
    reduced = ""
    if total > most:
        cepstra = [frames[: max(len(frames) * most // total, 1)] for frames in cepstra]
        reduced = f"The first {most / total:.0%} of each recording."

    skipped = int(shown.frames[0])  # leading silence
    frames = shown.frames[: len(cepstra[which])] - skipped
    frames = frames[frames * lpc.HOP + lpc.FRAME <= SHOWN_SECONDS * audio.RATE]
    samples = shown.samples[skipped * lpc.HOP :][: frames[-1] * lpc.HOP + lpc.FRAME].copy()
    label = names[which] + f", first {SHOWN_SECONDS} s" * (len(frames) < len(cepstra[which]))
    sound = Sound(label, samples, frames, sum(map(len, cepstra[:which])))
    return Dataset(name, as_vectors(np.vstack(cepstra)), sound=sound, reduced=reduced)
