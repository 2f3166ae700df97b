"""Coding an image with a codebook, and the figures that a compression course asks for."""

import io
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from PIL import Image
from scipy.spatial.distance import cdist

from vqviz.lbg.distance import Array, frozen
from vqviz.lbg.kernels.fast import nearest
from vqviz.lbg.options import as_vectors
from vqviz.lbg.record.run import Run
from vqviz.lbg.starts import principal
from vqviz.lbg.train import OnPass, train
from vqviz.signals.blocks import Tiling
from vqviz.signals.codec import CodedImage, index_bits
from vqviz.signals.images import Pixels, image_file, to_bytes

CONTENDERS = ("principal", "kmeans++", "split")
TRIAL_VECTORS = 65_536  # the starts compete on a sample this large
BAND = 2**20  # values compared at a time, so that a large image needs no float copy


def compress(
    pixels: Pixels,
    block: tuple[int, int] = (4, 4),
    size: int = 256,
    start: str = "best",
    on_pass: OnPass | None = None,
) -> CodedImage:
    """Train on the image itself. "best" tries several starts and goes on from the winner."""
    tiling = Tiling(pixels.shape, block)
    vectors = as_vectors(tiling.cut(pixels))
    sample = vectors
    if len(vectors) > TRIAL_VECTORS:
        chosen = np.random.RandomState(0).choice(len(vectors), TRIAL_VECTORS, replace=False)
        sample = frozen(vectors[np.sort(chosen)])
    starts = CONTENDERS if start == "best" else (start,)
    trials = (train(sample, size, "fast", init, tolerance=1e-5, on_pass=on_pass) for init in starts)
    best = min(trials, key=lambda run: run.distortion)
    codebook = (improve(best, on_pass) if start == "best" else best).codebook
    if sample is not vectors:  # a sample may lack some distinct blocks; then start afresh
        init = codebook if len(codebook) == size else "principal"
        codebook = train(vectors, size, "fast", init, on_pass=on_pass).codebook
    return encode(tiling, vectors, codebook)


def improve(run: Run, on_pass: OnPass | None = None) -> Run:
    """Leave a local optimum: merge the cells that cost least to merge, and split the worst."""
    exchanges = len(run.codebook) // 8
    while exchanges and run.distortion:
        init = _exchanged(run, exchanges)
        trial = train(run.vectors, method="fast", init=init, tolerance=1e-5, on_pass=on_pass)
        if trial.distortion > 0.998 * run.distortion:
            exchanges //= 2
        run = min(run, trial, key=lambda candidate: candidate.distortion)
    return run


def _exchanged(run: Run, exchanges: int) -> Array:
    codebook, size = run.codebook.copy(), len(run.codebook)
    counts = np.bincount(run.labels, minlength=size) + 1e-9
    merging = cdist(codebook, codebook, "sqeuclidean") / (1 / counts + 1 / counts[:, None])
    np.fill_diagonal(merging, np.inf)
    worst = np.argsort(-np.bincount(run.labels, run.passes[-1].errors(), size))[:exchanges]
    merging[worst] = merging[:, worst] = np.inf
    partners, to_split = merging.argmin(axis=1), worst.tolist()
    taken: set[int] = set()
    for a in np.argsort(merging.min(axis=1)).tolist():
        pair = [a, int(partners[a])]
        if to_split and taken.isdisjoint(pair) and np.isfinite(merging[a, pair[1]]):
            taken.update(pair)
            codebook[pair[1]] = np.average(codebook[pair], axis=0, weights=counts[pair])
            cell = to_split.pop(0)
            if counts[cell] > 1:
                codebook[[a, cell]] = principal(run.vectors[run.labels == cell], 2)
    return codebook


def encode(tiling: Tiling, vectors: Array, codebook: Array) -> CodedImage:
    """Round the codebook to bytes first, so that each index is the best for the stored one."""
    stored = to_bytes(codebook)
    return CodedImage(tiling, stored, nearest(as_vectors(vectors), as_vectors(stored)))


def blocks_like(pixels: Pixels, tiling: Tiling) -> Pixels:
    """Another image's blocks, of the same shape and in grey or colour to match."""
    matched = np.asarray(Image.fromarray(pixels).convert("RGB" if tiling.channels == 3 else "L"))
    return Tiling(matched.shape, tiling.block).cut(matched)


def mean_squared_error(original: Pixels, other: Pixels) -> float:
    a, b = original.reshape(-1), other.reshape(-1)
    gaps = (
        np.subtract(a[k : k + BAND], b[k : k + BAND], dtype=float) for k in range(0, len(a), BAND)
    )
    return sum(float(np.einsum("i,i", gap, gap)) for gap in gaps) / len(a)


def decibels(power: float, mse: float) -> float:
    return 10 * float(np.log10(power / mse)) if mse and power else np.inf


def psnr(mse: float) -> float:
    return decibels(255**2, mse)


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
        psnr(mse),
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
        yield levels, rate, psnr(mean_squared_error(pixels, steps[pixels]))


def jpeg_curve(pixels: Pixels) -> Iterator[tuple[int, float, float]]:
    """Quality, bits per pixel of the whole file, and PSNR."""
    for quality in (5, 10, 20, 35, 50, 75, 90):
        file = image_file(pixels, ".jpg", quality=quality, optimize=True)
        mse = mean_squared_error(pixels, np.asarray(Image.open(io.BytesIO(file))))
        yield quality, 8 * len(file) / (pixels.shape[0] * pixels.shape[1]), psnr(mse)
