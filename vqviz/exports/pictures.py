"""An image run as files: the compressed image, and its codewords as tiles."""

import numpy as np

from vqviz.lbg.distance import Array
from vqviz.lbg.record.run import Run
from vqviz.signals.blocks import Tiling
from vqviz.signals.codec import CodedImage
from vqviz.signals.images import image_file, to_bytes


def coded_image(tiling: Tiling, run: Run) -> CodedImage:
    """A run's own labels are kept, so that the file decodes to the picture in the player."""
    return CodedImage(tiling, to_bytes(run.codebook), run.labels)


def atlas_png(tiling: Tiling, codebook: Array) -> bytes:
    """The codewords in reading order, enlarged, with white between them."""
    tiles = to_bytes(codebook).reshape(len(codebook), *tiling.block, -1)
    zoom = max(32 // max(tiling.block), 2)
    across = int(np.ceil(np.sqrt(len(tiles) * tiling.block[0] / tiling.block[1])))
    spare = [(0, -len(tiles) % across), (1, 1), (1, 1), (0, 0)]
    tiles = np.pad(tiles.repeat(zoom, 1).repeat(zoom, 2), spare, constant_values=255)
    _, rows, columns, channels = tiles.shape
    shape = (len(tiles) // across * rows, across * columns, channels)
    atlas = tiles.reshape(-1, across, rows, columns, channels).swapaxes(1, 2).reshape(shape)
    return image_file(atlas if channels == 3 else atlas[..., 0])
