"""An image run as picture files: the reconstruction, the atlas and an animation."""

import io

import numpy as np
from PIL import Image, ImageDraw

from vqviz.lbg.distance import Array
from vqviz.lbg.record.passes import Pass
from vqviz.lbg.record.run import Run
from vqviz.signals.blocks import Tiling
from vqviz.signals.images import Pixels, image_file, to_bytes
from vqviz.wording.words import pass_title

MOST_FRAMES, LONGEST_SIDE = 24, 1024


def reconstruction(tiling: Tiling, p: Pass) -> Pixels:
    return tiling.join(to_bytes(p.codebook)[p.labels])


def atlas_png(tiling: Tiling, codebook: Array) -> bytes:
    """The codewords in reading order, enlarged, with white between them."""
    tiles = to_bytes(codebook).reshape(len(codebook), *tiling.block, -1)
    zoom = max(32 // max(tiling.block), 2)
    across = int(np.ceil(np.sqrt(len(tiles) * tiling.block[0] / tiling.block[1])))
    spare = [(0, -len(tiles) % across), (1, 1), (1, 1), (0, 0)]
    tiles = np.pad(tiles.repeat(zoom, 1).repeat(zoom, 2), spare, constant_values=255)
    _, rows, columns, channels = tiles.shape
    shape = (len(tiles) // across * rows, across * columns, channels)
    sheet = tiles.reshape(-1, across, rows, columns, channels).swapaxes(1, 2).reshape(shape)
    return image_file(sheet if channels == 3 else sheet[..., 0])


def training_gif(tiling: Tiling, run: Run) -> bytes:
    """Every early pass and ever fewer late ones, where little changes."""
    chosen = np.unique(np.geomspace(1, len(run.passes), 2 * MOST_FRAMES).round().astype(int)) - 1
    frames = []
    for p in (run.passes[index] for index in chosen):
        picture = Image.fromarray(reconstruction(tiling, p))
        picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
        frame = Image.new(picture.mode, (max(picture.width, 160), picture.height + 26), "white")
        frame.paste(picture)
        ImageDraw.Draw(frame).text(
            (4, picture.height + 4), pass_title(p, run), "black", font_size=16
        )
        frames.append(frame)
    file, pauses = io.BytesIO(), [400] * (len(frames) - 1) + [2000]
    frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=pauses, loop=0)
    return file.getvalue()
