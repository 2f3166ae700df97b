"""Sound files to samples, and back."""

import io
from fractions import Fraction

import numpy as np
import soundfile
from numpy.typing import NDArray

from vqviz.signals.files import ASSETS, Source, read_bytes

Samples = NDArray[np.float64]

MAX_SECONDS = 30 * 60
MAX_RATE = 384_000
RATE = 8000  # recordings share a codebook at this rate: order 13 suits the telephone band
SUFFIXES = ("wav", "flac", "ogg", "oga", "opus", "mp3", "aif", "aiff", "au")
SPEAKERS = {
    "en": "English voice",
    "fr": "French voice",
    "it": "Italian voice",
    "ru": "Russian voice",
}
WORDS = "abcdefghijklmnopqrstuvwxyz"  # each speaker says one spelling-alphabet word for each


def read_audio(source: Source) -> tuple[Samples, int]:
    """Mono samples, with full scale at ±1, and their rate."""
    content = read_bytes(source)
    try:
        with soundfile.SoundFile(io.BytesIO(content)) as file:
            rate = file.samplerate
            _check_whole(content, file.extra_info)
            if rate > MAX_RATE:
                raise ValueError(f"A rate of {rate:,} Hz is past the limit of {MAX_RATE:,}.")
            if file.frames > MAX_SECONDS * rate:
                raise ValueError("The recording is too long: the limit is 30 minutes.")
            samples, filled = np.empty(file.frames), 0
            while len(block := file.read(2**20 // file.channels, always_2d=True)):
                samples[filled : filled + len(block)] = block.mean(axis=1)
                filled += len(block)
    except soundfile.LibsndfileError as error:
        raise ValueError(
            f"This is not a readable WAV, FLAC, OGG or MP3 file: {error.error_string}"
        ) from error
    if not np.isfinite(samples[:filled]).all():
        raise ValueError("The recording holds NaN or infinite samples.")
    return samples[:filled], rate


def _check_whole(content: bytes, log: str) -> None:
    """libsndfile reads a cut-off WAV without complaint, and only logs the length it expected."""
    for line in log.splitlines():
        chunk, _, lengths = line.partition(" : ")
        if chunk.strip() == "data" and "(should be" in lengths:
            promised = int(lengths.split()[0], 0)
            if len(content) < promised < 0x7FFF0000:  # above that: a stream of unknown length
                raise ValueError("The recording is truncated: it is shorter than its header says.")


def resample(samples: Samples, rate: int, to: int = RATE) -> Samples:
    if rate == to or not len(samples):
        return samples
    from scipy.signal import resample_poly  # slow to import, and bundled speech never needs it

    return resample_poly(samples, *Fraction(to, rate).as_integer_ratio())


def bundled(speaker: str, word: str) -> bytes:
    return (ASSETS / "speech" / speaker / f"{word}.flac").read_bytes()


def wav_file(samples: Samples, rate: int = RATE) -> bytes:
    file = io.BytesIO()
    soundfile.write(file, samples.clip(-1, 1), rate, "PCM_16", format="WAV")
    return file.getvalue()
