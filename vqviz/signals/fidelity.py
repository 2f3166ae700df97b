"""How close a coded image is to the original."""

import numpy as np
from numpy.typing import ArrayLike

from vqviz.signals.images import Pixels

BAND = 2**20  # values compared at a time, so that a large image needs no float copy


def psnr(original: ArrayLike, image: ArrayLike) -> float:
    """In dB, for values from 0 to 255. It is infinite if the two are equal."""
    a, b = np.asarray(original), np.asarray(image)
    if a.shape != b.shape or not a.size:
        raise ValueError(f"PSNR compares two images of one shape, not {a.shape} and {b.shape}.")
    if not all(values.dtype.kind in "biuf" and np.isfinite(values).all() for values in (a, b)):
        raise ValueError("An image must hold finite numbers, with no NaN.")
    return psnr_of(mean_squared_error(a, b))


def mean_squared_error(original: Pixels, other: Pixels) -> float:
    a, b = original.reshape(-1), other.reshape(-1)
    gaps = (
        np.subtract(a[k : k + BAND], b[k : k + BAND], dtype=float) for k in range(0, len(a), BAND)
    )
    return sum(float(np.einsum("i,i", gap, gap)) for gap in gaps) / len(a)


def decibels(power: float, mse: float) -> float:
    return 10 * float(np.log10(power / mse)) if mse and power else np.inf


def psnr_of(mse: float) -> float:
    return decibels(255**2, mse)
