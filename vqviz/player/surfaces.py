"""How each kind of data appears in the player: its panes, and a codebook's look in them."""

from typing import Any

import numpy as np

from vqviz.experiment.datasets import Dataset
from vqviz.experiment.settings import MAX_COUNT
from vqviz.lbg.distance import Array, errors_of, frozen
from vqviz.player.plane import Plane, bounds, voronoi
from vqviz.signals import audio, lpc
from vqviz.signals.images import to_bytes
from vqviz.studies.compression import index_rate, psnr
from vqviz.wording import words

MOST_POINTS = 100_000
SPECTROGRAM_RANGE = 70  # dB
Tree = dict[str, Any]


def view(key: str, label: str, *panes: str, strip: str = "") -> Tree:
    return {"key": key, "label": label, "panes": panes, "strip": strip}


class Points:
    """Vectors as dots. The other surfaces build on this one."""

    noun = "vector"

    def __init__(self, dataset: Dataset, start: Array) -> None:
        self.dataset = dataset
        count, self.dimension = dataset.vectors.shape
        plain = not (dataset.tiling or dataset.sound)
        self.stride = -(-count // MOST_POINTS) if plain else 1  # every stride-th vector is drawn
        self.plane = None
        if not dataset.tiling or self.dimension == 2:
            self.plane = Plane(dataset.vectors, dataset.axes)
            self.points = self.plane(dataset.vectors[:: self.stride])
            self.box = bounds(self.points, self.plane(start))

    def describe(self) -> Tree:
        """What stays the same at every step."""
        tree: Tree = {"noun": self.noun, "stride": self.stride, "views": self.views()}
        if self.plane:
            title = "" if self.plane.true else f"A projection of {self.dimension} dimensions"
            title += f" (1 in {self.stride} vectors drawn)" * (self.stride > 1)
            tree["plane"] = {"points": self.points, "box": self.box, "title": title}
            tree["plane"] |= {"axes": self.plane.axes, "true": self.plane.true, "grid": self.grid()}
        return tree

    def grid(self) -> float:
        """What drawn points snap to; 0 where they cannot be edited."""
        if self.dimension != 2 or self.dataset.tiling or len(self.points) > MAX_COUNT:
            return 0
        width = float(np.ptp(self.box, axis=0).max()) or 100.0
        if width < 40 and not (self.points % 1).any() and width > 5:
            return 1
        return float(10 ** np.round(np.log10(width) - 4))

    def views(self) -> list[Tree]:
        return [view("pair", "Points", "plane")]

    def book(self, codebook: Array) -> Tree:
        return {"size": len(codebook)} | ({"positions": self.plane(codebook)} if self.plane else {})

    def cells(self, codebook: Array) -> Tree | None:
        return voronoi(self.plane(codebook), self.box) if self.plane and self.plane.true else None

    def caption(self, codebook: Array, labels: Array | None) -> str:
        return ""


class Picture(Points):
    noun = "block"

    def __init__(self, dataset: Dataset, start: Array) -> None:
        super().__init__(dataset, start)
        assert dataset.tiling
        self.tiling = dataset.tiling
        padding = self.tiling.padding()
        self.edge = np.flatnonzero(padding.any(axis=1))
        self.padding = padding[self.edge]

    def describe(self) -> Tree:
        tree, tiling = super().describe(), self.tiling
        if self.plane:
            tree["plane"]["axes"] = ["first pixel", "second pixel"]
            # Equal blocks are always searched alike, so one dot can stand for them all.
            tree["plane"]["drawn"] = np.unique(self.points @ [256, 1], return_index=True)[1]
        picture = {
            "pixels": self.dataset.pixels,
            "height": tiling.shape[0],
            "width": tiling.shape[1],
        }
        picture |= {"channels": tiling.channels, "block": tiling.block, "grid": tiling.grid}
        return tree | {"picture": picture}

    def views(self) -> list[Tree]:
        pixels = view("pixels", "Pixel pairs", "coded", "plane", strip="atlas")
        return [
            *[pixels] * bool(self.plane),
            view("pair", "Side by side", "original", "coded", strip="atlas"),
            view("wipe", "Wipe", "wipe", strip="atlas"),
            view("error", "Error", "coded", "error", strip="atlas"),
            view("work", "Work", "coded", "work", strip="atlas"),
            view("fixed", "Fixed cells", "coded", "fixed", strip="atlas"),
            view("codebook", "Codebook", "coded", "atlas"),
        ]

    def book(self, codebook: Array) -> Tree:
        return super().book(codebook) | {"tiles": to_bytes(codebook)}

    def caption(self, codebook: Array, labels: Array | None) -> str:
        if labels is None:
            return "no partition yet"
        rate = index_rate(self.tiling, len(codebook))
        return f"PSNR {words.decibels(self.psnr(codebook, labels))}, {rate:.3g} bit/pixel"

    def psnr(self, codebook: Array, labels: Array) -> float:
        """Of the picture as drawn: codewords rounded to bytes, and the padding left out."""
        vectors, tiles = self.dataset.vectors, frozen(to_bytes(codebook).astype(float))
        padding = ((vectors[self.edge] - tiles[labels[self.edge]])[self.padding] ** 2).sum()
        error = errors_of(vectors, tiles, labels).sum() - padding
        return psnr(error / (self.tiling.pixels * self.tiling.channels))


class Speech(Points):
    noun = "frame"

    def describe(self) -> Tree:
        sound = self.dataset.sound
        assert sound
        levels = lpc.spectrogram(sound.samples)
        shades = to_bytes((levels - levels.max() + SPECTROGRAM_RANGE) * 255 / SPECTROGRAM_RANGE)
        extremes = lpc.envelopes(self.dataset.vectors[:: 1 + len(self.points) // 2000])
        tree = {"name": sound.name, "frames": sound.frames, "first": sound.first}
        tree |= {"spectrogram": shades, "columns": len(shades), "hop": lpc.HOP / audio.RATE}
        tree |= {"range": np.percentile(extremes, [0.2, 99.8]).tolist(), "top": audio.RATE / 2000}
        return super().describe() | {"sound": tree}

    def views(self) -> list[Tree]:
        return [view("pair", "Frames", "plane", "envelopes", strip="spectrogram")]

    def book(self, codebook: Array) -> Tree:
        return super().book(codebook) | {"envelopes": lpc.envelopes(codebook).astype(np.float32)}


def surface_of(dataset: Dataset, start: Array) -> Points:
    return (Picture if dataset.tiling else Speech if dataset.sound else Points)(dataset, start)
