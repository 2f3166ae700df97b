"""Figures that the player drew, joined into a GIF that slide programs play."""

import io
from collections.abc import Iterable

from PIL import Image

LAST_PAUSE = 2500  # ms


def gif(pictures: Iterable[bytes], pause: int) -> bytes:
    """From PNG files, with `pause` milliseconds between them."""
    frames = [
        Image.open(io.BytesIO(picture), formats=["PNG"])
        .convert("RGB")
        .quantize(method=Image.Quantize.MEDIANCUT)  # the default turns faint tints to white
        for picture in pictures
    ]
    file, pauses = io.BytesIO(), [pause] * (len(frames) - 1) + [LAST_PAUSE]
    frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=pauses, loop=0)
    return file.getvalue()
