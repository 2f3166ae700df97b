"""Speech with each frame's spectral envelope exchanged for its codeword's."""

import numpy as np

from vqviz.signals.audio import Samples
from vqviz.signals.lpc import FRAME, HOP, ORDER, Analysis, frames_of

FFT = 512  # room for a frame and the ringing of its filter
OVERLAP = FRAME - HOP
_RISE = np.sin(np.pi / 2 * (np.arange(OVERLAP) + 0.5) / OVERLAP) ** 2
CROSSFADE = np.concatenate([_RISE, np.ones(HOP - OVERLAP), _RISE[::-1]])  # overlaps sum to 1


def resynthesise(analysis: Analysis, quantised: Samples) -> Samples:
    """Filter each frame by its quantised envelope over its own, and add the frames up.

    The filter exp(Σ Δc[n]/zⁿ) has no poles, so it is stable for any codeword, even a centroid
    that matches no stable LPC filter. Neither a frame nor the whole gets louder than it was.
    """
    original = analysis.samples
    change = np.zeros((len(quantised), ORDER + 1))
    change[:, 1:] = quantised - analysis.cepstra
    frames = frames_of(original)[analysis.frames] * CROSSFADE
    filtered = np.fft.irfft(np.fft.rfft(frames, FFT) * np.exp(np.fft.rfft(change, FFT)))
    energy = np.linalg.norm(frames, axis=1) / np.linalg.norm(filtered, axis=1)
    positions = analysis.frames[:, None] * HOP + np.arange(FFT)
    sound = np.zeros(len(original) + FFT)
    np.add.at(sound, positions, filtered * energy[:, None])
    sound = sound[: len(original)]
    peak = np.abs(original).max() / np.abs(sound).max()
    return sound * min(1.0, float(peak), float(np.linalg.norm(original) / np.linalg.norm(sound)))
