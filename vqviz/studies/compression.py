"""Coding an image with a codebook, and the figures that a compression course asks for."""

import io
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from PIL import Image

from vqviz.lbg.distance import Array, frozen
from vqviz.lbg.kernels.fast import nearest
from vqviz.lbg.options import as_vectors
from vqviz.lbg.train import OnPass, train
from vqviz.signals.blocks import Tiling
from vqviz.signals.codec import CodedImage, index_bits
from vqviz.signals.fidelity import decibels, mean_squared_error, psnr_of
from vqviz.signals.images import Pixels, image_file, to_bytes

TRAINING_VECTORS = 65_536  # of a larger image, a sample finds the codebook and the whole refines it


def compress(
    pixels: Pixels,
    block: tuple[int, int] = (4, 4),
    size: int = 256,
    start: str = "best",
    on_pass: OnPass | None = None,
) -> CodedImage:
    """Train on the image itself. "best" starts from k-means++ and escapes local optima."""
    tiling = Tiling(pixels.shape, block)
    vectors = as_vectors(tiling.cut(pixels))
    sample = vectors
    if len(vectors) > TRAINING_VECTORS:
        chosen = np.random.RandomState(0).choice(len(vectors), TRAINING_VECTORS, replace=False)
        sample = frozen(vectors[np.sort(chosen)])
    init, escape = ("kmeans++", True) if start == "best" else (start, False)
    trained = train(sample, size, init=init, tolerance=1e-5, escape=escape, on_pass=on_pass)
    codebook = trained.codebook
    if sample is not vectors:  # a sample may lack some distinct blocks; then start afresh
        found = codebook if len(codebook) == size else "principal"
        codebook = train(vectors, size, init=found, on_pass=on_pass).codebook
    return encode(tiling, vectors, codebook)


def encode(tiling: Tiling, vectors: Array, codebook: Array) -> CodedImage:
    """Round the codebook to bytes first, so that each index is the best for the stored one."""
    stored = to_bytes(codebook)
    return CodedImage(tiling, stored, nearest(as_vectors(vectors), as_vectors(stored)))


def blocks_like(pixels: Pixels, tiling: Tiling) -> Pixels:
    """Another image's blocks, of the same shape and in grey or colour to match."""
    matched = np.asarray(Image.fromarray(pixels).convert("RGB" if tiling.channels == 3 else "L"))
    return Tiling(matched.shape, tiling.block).cut(matched)


def index_rate(tiling: Tiling, size: int) -> float:
    """Bits per pixel, without the codebook."""
    return tiling.count * index_bits(size) / tiling.pixels


@dataclass(frozen=True)
class Figures:
    """Of a compressed file itself, over the image's real pixels."""

    mse: float
    snr: float  # dB, against the mean square of the pixels
    psnr: float
    index_rate: float
    rate: float  # bits per pixel of the whole file
    entropy: float  # bits per index
    file_bytes: int
    ratio: float  # 8 bits a sample, over the whole file
    index_ratio: float  # the same over the indices alone


def figures(original: Pixels, coded: CodedImage) -> Figures:
    mse, file_bytes = mean_squared_error(original, coded.decode()), len(coded.to_bytes())
    power = mean_squared_error(original, np.zeros_like(original))
    shares = np.bincount(coded.labels) / len(coded.labels)
    shares = shares[shares > 0]
    indices = index_rate(coded.tiling, len(coded.codebook))
    return Figures(
        mse,
        decibels(power, mse),
        psnr_of(mse),
        indices,
        8 * file_bytes / coded.tiling.pixels,
        float(shares @ np.log2(1 / shares)),
        file_bytes,
        original.size / file_bytes,
        8 * coded.tiling.channels / indices if indices else np.inf,
    )


def scalar_curve(pixels: Pixels) -> Iterator[tuple[int, float, float]]:
    """Levels, bits per pixel and PSNR when each sample is quantised by itself (Lloyd–Max)."""
    samples = pixels.reshape(len(pixels), -1)
    for levels in (2, 4, 8, 16):
        coded = compress(samples[:: 1 + samples.size // 2**18], (1, 1), levels, "principal")
        steps = coded.codebook[nearest(as_vectors(np.arange(256)), as_vectors(coded.codebook)), 0]
        rate = index_bits(len(coded.codebook)) * Tiling(pixels.shape, (1, 1)).channels
        yield levels, rate, psnr_of(mean_squared_error(pixels, steps[pixels]))


def jpeg_curve(pixels: Pixels) -> Iterator[tuple[int, float, float]]:
    """Quality, bits per pixel of the whole file, and PSNR."""
    for quality in (5, 10, 20, 35, 50, 75, 90):
        file = image_file(pixels, ".jpg", quality=quality, optimize=True)
        mse = mean_squared_error(pixels, np.asarray(Image.open(io.BytesIO(file))))
        yield quality, 8 * len(file) / (pixels.shape[0] * pixels.shape[1]), psnr_of(mse)
