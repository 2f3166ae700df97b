"""How each kind of data appears in the player: as dots, as a picture or as sound."""

import numpy as np

from vqviz.experiment.datasets import Dataset
from vqviz.experiment.settings import MAX_COUNT
from vqviz.lbg.distance import Array, errors_of, frozen
from vqviz.player import contract, views
from vqviz.player.plane import Plane, bounds, voronoi
from vqviz.signals import audio, lpc
from vqviz.signals.fidelity import psnr_of
from vqviz.signals.images import to_bytes
from vqviz.studies.compression import index_rate
from vqviz.wording import words

MOST_POINTS = 100_000
SPECTROGRAM_RANGE = 70  # dB


def stride_of(dataset: Dataset) -> int:
    """Every stride-th vector is drawn."""
    if dataset.tiling or dataset.sound:
        return 1
    return -(-len(dataset.vectors) // MOST_POINTS)


class Points:
    """Vectors as dots. The other displays build on this one."""

    noun = "vector"

    def __init__(self, dataset: Dataset, starts: Array) -> None:
        self.dataset, self.starts, self.stride = dataset, starts, stride_of(dataset)
        self.dimension = dataset.vectors.shape[1]
        self.plane = None
        if not dataset.tiling or self.dimension == 2:
            self.plane = Plane(dataset.vectors, dataset.axes)
            self.points = self.plane(dataset.vectors[:: self.stride])
            self.box = bounds(self.points, self.plane(starts))

    def views(self, runs: int, rival: bool) -> list[contract.View]:
        return views.of_points(runs, self.dimension <= 2, rival)

    def flat(self) -> contract.Flat | None:
        if not self.plane:
            return None
        remarks = [] if self.plane.true else [f"A projection of {self.dimension} dimensions"]
        if self.stride > 1:
            remarks.append(f"1 vector in {self.stride} is drawn")
        return contract.Flat(
            points=self.points,
            box=self.box,
            title="; ".join(remarks),
            axes=self.plane.axes,
            true=self.plane.true,
            grid=self._grid(),
            mostPoints=MAX_COUNT,
            starts=self.plane(self.starts),
        )

    def _grid(self) -> float:
        if self.dimension != 2 or self.dataset.tiling or len(self.points) > MAX_COUNT:
            return 0
        width = float(np.ptp(self.box, axis=0).max()) or 100.0
        if 5 < width < 40 and not (self.points % 1).any():
            return 1
        return float(10 ** np.round(np.log10(width) - 4))

    def picture(self) -> contract.Picture | None:
        return None

    def sound(self) -> contract.Sound | None:
        return None

    def codebook(self, codewords: Array) -> contract.Codebook:
        shown = contract.Codebook(size=len(codewords))
        if self.plane:
            shown["positions"] = self.plane(codewords)
        return shown

    def cells(self, codewords: Array) -> contract.Cells | None:
        return voronoi(self.plane(codewords), self.box) if self.plane and self.plane.true else None

    def caption(self, codewords: Array, labels: Array | None) -> str:
        return ""


class Picture(Points):
    noun = "block"

    def __init__(self, dataset: Dataset, starts: Array) -> None:
        super().__init__(dataset, starts)
        assert dataset.tiling
        self.tiling = dataset.tiling
        padding = self.tiling.padding()
        self.edge = np.flatnonzero(padding.any(axis=1))
        self.padding = padding[self.edge]

    def views(self, runs: int, rival: bool) -> list[contract.View]:
        return views.of_image(pairs=bool(self.plane))

    def flat(self) -> contract.Flat | None:
        flat = super().flat()
        if flat:
            flat["title"], flat["axes"] = "Each block as a point", ["first pixel", "second pixel"]
            # Equal blocks are always searched alike, so one dot can stand for them all.
            flat["drawn"] = np.unique(self.points @ [256, 1], return_index=True)[1]
        return flat

    def picture(self) -> contract.Picture:
        tiling = self.tiling
        return contract.Picture(
            pixels=self.dataset.pixels,
            height=tiling.shape[0],
            width=tiling.shape[1],
            channels=tiling.channels,
            block=tiling.block,
            grid=tiling.grid,
        )

    def codebook(self, codewords: Array) -> contract.Codebook:
        shown = super().codebook(codewords)
        shown["tiles"] = to_bytes(codewords)
        return shown

    def caption(self, codewords: Array, labels: Array | None) -> str:
        if labels is None:
            return "no partition yet"
        quality = words.decibels(self._psnr(codewords, labels))
        return f"PSNR {quality}, {index_rate(self.tiling, len(codewords)):.3g} bit/pixel"

    def _psnr(self, codewords: Array, labels: Array) -> float:
        """Of the picture as drawn: codewords rounded to bytes, and the padding left out."""
        vectors, tiles = self.dataset.vectors, frozen(to_bytes(codewords).astype(float))
        padding = ((vectors[self.edge] - tiles[labels[self.edge]])[self.padding] ** 2).sum()
        error = errors_of(vectors, tiles, labels).sum() - padding
        return psnr_of(error / (self.tiling.pixels * self.tiling.channels))


class Speech(Points):
    noun = "frame"

    def views(self, runs: int, rival: bool) -> list[contract.View]:
        return views.of_speech()

    def sound(self) -> contract.Sound:
        sound = self.dataset.sound
        assert sound
        levels = lpc.spectrogram(sound.samples)
        shades = to_bytes((levels - levels.max() + SPECTROGRAM_RANGE) * 255 / SPECTROGRAM_RANGE)
        sample = lpc.envelopes(self.dataset.vectors[:: 1 + len(self.points) // 2000])
        own = self.dataset.vectors[sound.first : sound.first + len(sound.frames)]
        return contract.Sound(
            name=sound.name,
            frames=sound.frames,
            first=sound.first,
            envelopes=lpc.envelopes(own).astype(np.float32),
            spectrogram=shades,
            columns=len(shades),
            hop=lpc.HOP / audio.RATE,
            range=np.percentile(sample, [0.2, 99.8]).tolist(),
            top=audio.RATE / 2000,
        )

    def codebook(self, codewords: Array) -> contract.Codebook:
        shown = super().codebook(codewords)
        shown["envelopes"] = lpc.envelopes(codewords).astype(np.float32)
        return shown


def display_of(dataset: Dataset, starts: Array) -> Points:
    if dataset.tiling:
        return Picture(dataset, starts)
    return Speech(dataset, starts) if dataset.sound else Points(dataset, starts)
