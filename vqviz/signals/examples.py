"""The bundled data, by the names that links use."""

import numpy as np
from numpy.typing import NDArray

from vqviz.signals import audio, images, lpc, toys


def example(name: str, color: bool = False) -> NDArray[np.float64]:
    """A photograph's pixels, a toy set's points, or the cepstra of a voice's frames.

    A photograph is H×W grey, or H×W×3 with color=True.
    """
    if name in images.PHOTOS:
        return images.read_image(images.photo(name), color)
    if name in toys.TOYS:
        return toys.toy(name)
    voices = ("all", *audio.SPEAKERS)
    if name in voices:
        recordings = (audio.bundled(*word) for word in audio.bundled_words(name))
        return np.vstack([lpc.lpcc(*audio.read_audio(recording)) for recording in recordings])
    raise ValueError(
        f"There is no example {name!r}. The photographs are {', '.join(images.PHOTOS)}; "
        f"the points are {', '.join(toys.TOYS)}; the voices are {', '.join(voices)}."
    )
