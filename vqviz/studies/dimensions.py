"""What longer vectors gain at one bit a sample, and the most that any could."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from vqviz.lbg.distance import Array, frozen
from vqviz.lbg.kernels.fast import nearest
from vqviz.lbg.train import train

DIMENSIONS = (1, 2, 3, 4, 6, 8)
CORRELATIONS = (0.0, 0.9)
SAMPLES = 360_000  # to train on, and as many others to test on


@dataclass(frozen=True)
class Source:
    correlation: float  # of neighbouring samples
    snrs: tuple[float, ...]  # in dB, for each of DIMENSIONS
    bound: float


@cache
def measure(correlation: float) -> Source:
    """A vector of d samples gets d bits, so 2^d codewords."""
    samples, snrs = gauss_markov(correlation), []
    for dimension in DIMENSIONS:
        training, held_out = (frozen(half.reshape(-1, dimension).copy()) for half in samples)
        codebook = frozen(train(training, 2**dimension, "fast", tolerance=5e-4).codebook)
        errors = held_out - codebook[nearest(held_out, codebook)]
        snrs.append(float(10 * np.log10(np.mean(held_out**2) / np.mean(errors**2))))
    return Source(correlation, tuple(snrs), shannon_bound(correlation))


def gauss_markov(correlation: float) -> Array:
    """Two rows of unit variance. A sample is ρ times the one before, plus Gaussian noise."""
    weights = np.sqrt(1 - correlation**2) * correlation ** np.arange(200)  # 0.9²⁰⁰ is negligible
    noise = np.random.RandomState(0).normal(size=2 * SAMPLES + len(weights) - 1)
    return np.convolve(noise, weights, "valid").reshape(2, SAMPLES)


def shannon_bound(correlation: float) -> float:
    """The best SNR at R = 1: 6.02·R − 10·log₁₀(1 − ρ²), which holds for R ≥ log₂(1 + ρ)."""
    return float(10 * np.log10(4 / (1 - correlation**2)))
