"""Speech to LPC cepstra, with Kim & Kang's settings.

Pre-emphasis 0.97; 20 ms Hamming frames that overlap by a third; order-13 LPC by autocorrelation;
cepstra c1 to c13. A frame's model is the filter gain / A(z), where A(z) = 1 + a1/z + a2/z² + ….
"""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike, NDArray

from vqviz.limits import MAX_RATE
from vqviz.signals.audio import RATE, Samples, check_length, resample

ORDER, EMPHASIS = 13, 0.97
FRAME = RATE // 50
HOP = FRAME - FRAME // 3
WINDOW = np.hamming(FRAME)
DECIBELS = 20 / np.log(10)


@dataclass(frozen=True)
class Analysis:
    """One recording at RATE. The arrays have a row for each frame that is not silent."""

    samples: Samples
    frames: NDArray[np.intp]  # which frames those are: frame k starts at sample k·HOP
    filters: Samples  # 1, a1, …, a13
    gains: Samples
    cepstra: Samples


def lpcc(samples: ArrayLike, rate: int) -> Samples:
    """13 cepstra for each frame that is not silent, after bringing the sound to 8 kHz."""
    return analyse(samples, rate).cepstra


def analyse(samples: ArrayLike, rate: int) -> Analysis:
    sound = np.asarray(samples, np.float64)
    if sound.ndim != 1 or not np.isfinite(sound).all():
        raise ValueError("The samples must be a flat array of finite numbers: one channel, no NaN.")
    if not 1000 <= rate <= MAX_RATE or rate != int(rate):
        raise ValueError(
            f"The rate must be a whole number of Hz, 1,000 to {MAX_RATE:,}, not {rate}."
        )
    check_length(len(sound), rate)
    milliseconds = 1000 * len(sound) / rate
    sound = resample(sound, int(rate))
    if len(sound) < FRAME:
        raise ValueError(
            f"The recording is too short: {milliseconds:.1f} ms, and a frame is 20 ms."
        )

    raw = frames_of(sound)
    frames = np.flatnonzero(np.ptp(raw, axis=1) > 1e-10 * np.abs(sound).max())
    if not len(frames):
        raise ValueError("The recording is silent: no frame holds any sound.")
    windowed = frames_of(emphasise(sound))[frames] * WINDOW
    lags = [
        np.einsum("ij,ij->i", windowed[:, k:], windowed[:, : FRAME - k]) for k in range(ORDER + 1)
    ]
    filters, errors = levinson(np.column_stack(lags))
    return Analysis(sound, frames, filters, np.sqrt(errors), cepstra_of(filters))


def emphasise(samples: Samples) -> Samples:
    return samples - EMPHASIS * np.append(0, samples[:-1])


def frames_of(samples: Samples) -> Samples:
    return sliding_window_view(samples, FRAME)[::HOP]


def levinson(lags: Samples) -> tuple[Samples, Samples]:
    """Each row's prediction filter and its error, from its autocorrelation. Always stable.

    scipy's solve_toeplitz would take one frame at a time, which is far slower.
    """
    filters = np.zeros(lags.shape)
    filters[:, 0], errors = 1, lags[:, 0].copy()
    for m in range(1, lags.shape[1]):
        mismatch = np.einsum("ij,ij->i", filters[:, :m], lags[:, m:0:-1])
        reflection = (-mismatch / np.maximum(errors, 1e-300)).clip(-1 + 1e-9, 1 - 1e-9)
        filters[:, : m + 1] += reflection[:, None] * filters[:, m::-1]
        errors *= 1 - reflection**2
    return filters, errors


def cepstra_of(filters: Samples) -> Samples:
    """c[n] = −a[n] − Σ (k/n)·c[k]·a[n−k], for k from 1 to n − 1."""
    cepstra = np.zeros(filters.shape)
    for n in range(1, ORDER + 1):
        earlier = cepstra[:, 1:n] * filters[:, n - 1 : 0 : -1]
        cepstra[:, n] = -filters[:, n] - (earlier * (np.arange(1, n) / n)).sum(axis=1)
    return cepstra[:, 1:].copy()


def envelopes(cepstra: Samples, points: int = 65) -> Samples:
    """The spectral shape in dB that some cepstra describe, from 0 Hz to RATE / 2."""
    cosines = np.cos(np.outer(np.arange(1, ORDER + 1), np.linspace(0, np.pi, points)))
    return DECIBELS * cepstra @ cosines


def spectral_distortion(cepstra: Samples, quantised: Samples) -> float:
    """The RMS gap in dB between each frame's two envelopes (by Parseval), averaged over frames."""
    return float(DECIBELS * np.sqrt(((cepstra - quantised) ** 2).sum(axis=1) / 2).mean())


def spectrum(frames: Samples) -> Samples:
    """Of windowed frames, in dB, at 129 frequencies from 0 Hz to RATE / 2."""
    return DECIBELS * np.log(np.abs(np.fft.rfft(frames, 256)) + 1e-7)


def spectrogram(samples: Samples) -> Samples:
    return spectrum(frames_of(emphasise(samples)) * WINDOW)
