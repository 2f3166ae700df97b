"""How large a piece of work is, known before it begins.

The constants are fitted to runs on photographs, speech and toy sets with two cores. How soon a run
converges, and how much is eliminated, depend on the data, so a time is right only to within a few
times: enough to tell a second from a minute.
"""

import io
import math
from dataclasses import dataclass

from PIL import Image

from vqviz.experiment import datasets
from vqviz.experiment.settings import Data, Upload

MEGABYTE = 2**20


@dataclass(frozen=True)
class Cost:
    """Training `runs` times on `count` vectors, for at most `iterations` each."""

    count: int
    dimension: int
    size: int
    iterations: int = 200
    method: str = "fast"
    runs: int = 1

    @property
    def seconds(self) -> float:
        """A likely time. Most runs stop long before their last allowed iteration."""
        passes = min(self.iterations, max(50, self.iterations // 4)) + 2
        return self.runs * passes * self.count * self._nanoseconds_for_a_search() * 1e-9

    def _nanoseconds_for_a_search(self) -> float:
        size, rules = min(self.size, self.count), self.method.split("+")
        if self.method == "fast":
            return 5 + 0.05 * self.dimension * math.sqrt(size)
        if "tie" in rules:
            return 15 + 0.05 * self.dimension * size
        return 15 + (1 + 0.15 * self.dimension) * size

    @property
    def memory(self) -> int:
        """The most bytes that it takes, beside the vectors themselves."""
        searching = self.count * (100 + 8 * self.dimension) + 16 * self.size**2
        recorded = self.runs * self.count * 50
        return searching + recorded


def memory_to_read(data: Data) -> int:
    """The most bytes that turning an upload into vectors takes."""
    if data.name != "upload" or not data.uploads:
        return 0
    if data.source == "image":
        return _memory_for_image(datasets.image_source(data), data)
    if data.source == "speech":
        return min(40 * sum(len(file.content) for file in data.uploads), 500 * MEGABYTE)
    return min(20 * len(data.uploads[0].content), 1200 * MEGABYTE)


def _memory_for_image(file: Upload, data: Data) -> int:
    try:
        header = Image.open(io.BytesIO(file.content))
    except Exception:  # the reader will say what is wrong with it
        return 0
    pixels = header.width * header.height
    if not data.whole:  # a JPEG is decoded at a smaller size
        return pixels if header.format == "JPEG" else 16 * pixels
    values = min(pixels, datasets.MOST_PLAYED_PIXELS) * (3 if data.colour else 1)
    return max(16 * pixels, 12 * values)
