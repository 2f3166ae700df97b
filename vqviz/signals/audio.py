"""Sound files to samples, and back."""

import io
import wave
from collections.abc import Iterable
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from vqviz.limits import MAX_FULL_LENGTH_RATE, MAX_MINUTES, MAX_RATE
from vqviz.signals.files import ASSETS, Source
from vqviz.signals.kinds import read_as

Samples = NDArray[np.float64]

RATE = 8000  # recordings share a codebook at this rate: order 13 suits the telephone band
SPEAKERS = {
    "en": "English voice",
    "fr": "French voice",
    "it": "Italian voice",
    "ru": "Russian voice",
}
WORDS = "abcdefghijklmnopqrstuvwxyz"  # each speaker says one spelling-alphabet word for each


def read_audio(source: Source) -> tuple[Samples, int]:
    """Mono samples, with full scale at ±1, and their rate."""
    from vqviz.signals.decoding import blocks_of  # FFmpeg is slow to load

    content = read_as("sound", source)
    # Many files state no length, so a first reading measures before any memory is taken.
    count, rate, weights = _survey(blocks_of(content))
    samples, filled = np.empty(count), 0
    for block, _ in blocks_of(content):
        samples[filled : filled + len(block)] = np.einsum("ij,j->i", block, weights)
        filled += len(block)
    return samples, rate


def _survey(blocks: Iterable[tuple[Samples, int]]) -> tuple[int, int, Samples]:
    """The number of samples, their rate, and each channel's weight in the mix."""
    count, covariance = 0, np.zeros((1, 1))
    for block, rate in blocks:
        count += len(block)
        check_length(count, rate)
        if not np.isfinite(block).all():
            raise ValueError("The recording holds NaN or infinite samples.")
        if len(block) and block.shape[1] > 1:
            covariance = covariance + len(block) * np.cov(block.T, bias=True)
    if not count:
        raise ValueError("The recording is empty: it holds no samples.")
    # A channel that is wired the other way round would cancel the loudest, so it is turned over.
    powers = covariance.diagonal()
    inverted = covariance[powers.argmax()] < -0.5 * np.sqrt(powers * powers.max())
    return count, rate, np.where(inverted, -1, 1) / len(powers)


def check_length(count: int, rate: int) -> None:
    if rate > MAX_RATE:
        raise ValueError(f"A rate of {rate:,} Hz is past the limit of {MAX_RATE:,}.")
    if count > MAX_MINUTES * 60 * min(rate, MAX_FULL_LENGTH_RATE):
        raise ValueError(
            f"The recording is too long: the limit is {MAX_MINUTES} minutes, "
            f"and less at rates above {MAX_FULL_LENGTH_RATE:,} Hz."
        )


def resample(samples: Samples, rate: int, to: int = RATE) -> Samples:
    if rate == to or not len(samples):
        return samples
    from scipy.signal import resample_poly  # slow to import, and bundled speech never needs it

    return resample_poly(samples, *Fraction(to, rate).as_integer_ratio())


def bundled(speaker: str, word: str) -> bytes:
    return (ASSETS / "speech" / speaker / f"{word}.flac").read_bytes()


def bundled_words(name: str) -> list[tuple[str, str]]:
    """Each speaker and word of one speaker, or of "all"."""
    speakers = SPEAKERS if name == "all" else [name]
    return [(speaker, word) for speaker in speakers for word in WORDS]


def wav_file(samples: Samples, rate: int = RATE) -> bytes:
    """16-bit mono."""
    with wave.open(file := io.BytesIO(), "wb") as sound:
        sound.setparams((1, 2, rate, len(samples), "NONE", ""))
        sound.writeframes(np.rint(samples * 32768).clip(-32768, 32767).astype(np.int16).tobytes())
    return file.getvalue()
