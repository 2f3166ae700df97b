"""How large a piece of work is, known before it begins.

The constants are fitted to runs on photographs and speech with two cores. How soon a run converges,
and how much is eliminated, depend on the data, so a time tells only a second from a minute.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from vqviz.experiment import datasets, saved
from vqviz.experiment.settings import Data, Upload
from vqviz.limits import MAX_PIXELS
from vqviz.signals import images

MEGABYTE = 2**20
MOST_TO_READ = 1200 * MEGABYTE  # so that every file within the limits is tried
MEMORY_TO_PUBLISH = 350 * MEGABYTE  # the bundled course


@dataclass(frozen=True)
class Cost:
    """Training `runs` times on `count` vectors, for at most `iterations` each.

    With no iterations, it is the cost of showing or explaining a run that exists.
    """

    count: int
    dimension: int
    size: int
    iterations: int = 200
    method: str = "fast"
    runs: int = 1
    escape: bool = False

    @property
    def seconds(self) -> float:
        """A likely time. Most runs stop long before their last allowed iteration."""
        passes = min(self.iterations, max(50, self.iterations // 4))
        if self.escape:
            passes *= 4
        size = min(self.size, self.count)
        # Nanoseconds for one vector in one pass.
        with_tie = 25 + 0.05 * self.dimension * size
        if self.method == "fast":
            each = 5 + 0.05 * self.dimension * math.sqrt(size)
        elif "tie" in self.method.split("+"):
            each = with_tie
        else:
            each = 25 + (1 + 0.25 * self.dimension) * size
        splitting = 2 * max(each, with_tie)
        return self.runs * self.count * (splitting + passes * each) * 1e-9

    @property
    def memory(self) -> int:
        """The most bytes that it takes, beside the vectors themselves."""
        tables = 40 * min(self.size, self.count) ** 2  # of TIE, which also explains a fast run
        if not self.iterations:
            return tables + self.count * (100 + 4 * self.dimension)
        searching = self.count * (50 + 8 * self.dimension)
        bounds = min(self.count * self.size // 2, 128 * MEGABYTE)  # of the fast search
        recorded = self.runs * self.count * 50
        return tables + searching + bounds + recorded


def memory_to_read(data: Data) -> int:
    """The most bytes that turning an upload into vectors takes."""
    if data.name != "upload" or not data.uploads:
        return 0
    if data.source == "image":
        return _memory_for_image(datasets.image_source(data), data)
    if data.source == "speech":
        return memory_for_recordings(data.uploads)
    return min(20 * len(data.uploads[0].content), MOST_TO_READ)


def memory_for_recordings(files: Sequence[Upload]) -> int:
    """They are read one at a time, and little is kept of each."""
    from vqviz.signals.decoding import sample_count  # FFmpeg is slow to load

    counts = [sample_count(file.content) for file in files]
    return min(32 * max(counts) + sum(counts), MOST_TO_READ)


def memory_for_saved_run(file: Upload) -> int:
    """A photograph's bytes deflate to about a half, and widen to eight times."""
    return min(20 * len(file.content), 2 * saved.MAX_UNPACKED)


def _memory_for_image(file: Upload, data: Data) -> int:
    try:
        header = images.read_header(file.content)
    except Exception:  # Pillow raises many kinds. The reader will say what is wrong.
        return 0
    pixels = header.width * header.height
    if pixels > MAX_PIXELS:  # it will be refused unread
        return 0
    if not data.whole:  # a JPEG is decoded at a smaller size
        return pixels if header.format in ("JPEG", "MPO") else 16 * pixels
    values = min(pixels, datasets.MOST_PLAYED_PIXELS) * (3 if data.colour else 1)
    return max(16 * pixels, 12 * values)
