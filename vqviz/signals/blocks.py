"""Images to blocks and back."""

from dataclasses import dataclass
from numbers import Integral
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from vqviz.limits import MAX_DIMENSION, MAX_PIXELS, MAX_VECTORS
from vqviz.signals.images import Pixels

MAX_PADDED_PIXELS = MAX_PIXELS + MAX_PIXELS // 8  # room to pad a photograph of the largest size


@dataclass(frozen=True)
class Tiling:
    """How an image is cut up. A block is (rows, columns); the right and bottom edges are padded."""

    shape: tuple[int, ...]  # H×W, or H×W×3
    block: tuple[int, int]

    def __post_init__(self) -> None:
        sides = self.shape if np.ndim(self.shape) == 1 else ()
        if len(sides) not in (2, 3) or not all(map(_is_length, sides)):
            raise ValueError(f"An image is an H×W or H×W×3 array, not one of shape {self.shape}.")
        if np.shape(self.block) != (2,) or not all(map(_is_length, self.block)):
            raise ValueError(f"A block is two positive whole numbers, not {self.block!r}.")
        if self.dimension > MAX_DIMENSION:
            raise ValueError(
                f"A block of {self.dimension} values is past the limit of {MAX_DIMENSION}."
            )
        if self.count > MAX_VECTORS:
            raise ValueError(
                f"{self.count:,} blocks are too many: the limit is {MAX_VECTORS:,}. "
                "Use larger blocks."
            )
        if self.count * self.block[0] * self.block[1] > MAX_PADDED_PIXELS:
            raise ValueError(
                f"Padded to whole blocks, the image is past the limit of {MAX_PIXELS // 10**6} "
                "megapixels."
            )

    @property
    def channels(self) -> int:
        return self.shape[2] if len(self.shape) == 3 else 1

    @property
    def grid(self) -> tuple[int, int]:
        return -(-self.shape[0] // self.block[0]), -(-self.shape[1] // self.block[1])

    @property
    def count(self) -> int:
        return self.grid[0] * self.grid[1]

    @property
    def dimension(self) -> int:
        return self.block[0] * self.block[1] * self.channels

    @property
    def pixels(self) -> int:
        return self.shape[0] * self.shape[1]

    def padding(self) -> NDArray[np.bool_]:
        """For each block, which of its values lie outside the image."""
        return ~self.cut(np.ones(self.shape, np.bool_), pad="constant")

    def cut(self, image: Pixels, pad: Literal["edge", "constant"] = "edge") -> Pixels:
        (down, across), (rows, columns) = self.grid, self.block
        padding = [(0, down * rows - self.shape[0]), (0, across * columns - self.shape[1]), (0, 0)]
        padded = np.pad(np.atleast_3d(image), padding, mode=pad)
        return padded.reshape(down, rows, across, -1).swapaxes(1, 2).reshape(self.count, -1)

    def join(self, blocks: Pixels) -> Pixels:
        (down, across), (rows, columns) = self.grid, self.block
        lines = blocks.reshape(down, across, rows, -1).swapaxes(1, 2)
        padded = lines.reshape(down * rows, across * columns, -1)
        return padded[: self.shape[0], : self.shape[1]].reshape(self.shape)


def _is_length(side: object) -> bool:
    return isinstance(side, Integral) and int(side) > 0


def image_blocks(image: ArrayLike, block: tuple[int, int] = (4, 4)) -> NDArray[np.float64]:
    """One row for each block of (rows, columns) pixels; blocks and pixels in reading order."""
    pixels = np.asarray(image)
    return Tiling(pixels.shape, block).cut(pixels).astype(np.float64)


def blocks_to_image(
    blocks: ArrayLike, shape: tuple[int, ...], block: tuple[int, int] = (4, 4)
) -> NDArray[np.float64]:
    """The image of this shape that `image_blocks` would cut into these blocks."""
    tiling, values = Tiling(shape, block), np.array(blocks, np.float64)
    if values.shape != (tiling.count, tiling.dimension):
        raise ValueError(
            f"An image of shape {tuple(shape)} in {block[0]}×{block[1]} blocks needs an array of "
            f"shape {(tiling.count, tiling.dimension)}, not {values.shape}."
        )
    return tiling.join(values)


def parse_block(text: str) -> tuple[int, int]:
    rows, _, columns = text.lower().replace("×", "x").partition("x")
    if not (rows.strip().isdecimal() and columns.strip().isdecimal()):
        raise ValueError(f"A block is written as rows x columns, like 4x4, not {text!r}.")
    return int(rows), int(columns)
