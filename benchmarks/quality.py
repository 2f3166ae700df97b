"""How good the results are: Kim & Kang's claim, speaker identification, PSNR, and the escape.

VQVIZ_REFERENCE_DATA=... python -m benchmarks.quality [fixed | speakers | encoding | escape ...]
"""

import sys
import time

import numpy as np
from bkmeans import BKMeans
from sklearn.cluster import KMeans

import vqviz
from benchmarks.workloads import (
    REFERENCE,
    available,
    clusters,
    digits,
    geometric_mean,
    outside,
    photo,
    print_header,
    print_row,
)
from vqviz.lbg.kernels.warm import compile_all
from vqviz.signals import images
from vqviz.signals.fidelity import mean_squared_error, psnr_of
from vqviz.signals.toys import toy
from vqviz.studies import compression, kim_kang, speakers
from vqviz.studies.compare import Comparison

# The escape's constants were chosen on other data than these.
HELD_OUT = {
    "brick 4×4": (lambda: photo("brick", 4), (64,)),
    "boat 4×4": (lambda: outside("boat.png", 4), (32, 256)),
    "peppers 8×8": (lambda: outside("peppers.png", 8), (64,)),
    "barbara 4×4": (lambda: outside("barbara.bmp", 4), (128,)),
    "baboon 4×4": (lambda: outside("baboon.png", 4), (64,)),
    "S3": (lambda: clusters("s3"), (15, 60)),
    "Birch1, a tenth": (lambda: clusters("birch1")[::10], (100, 200)),
    "2-D spiral": (lambda: toy("spiral", 3000), (50,)),
}
SEEDS = range(3)


def fixed_codewords():
    print(
        "| Data | Codewords | `fixed` saves | `kim-kang` saves | and adds distortion | Iterations,"
        " exact | `kim-kang` | First fixed after |"
    )
    print("|---" + "|--:" * 7 + "|")
    frames, lena = digits(), outside("lena512.bmp", 4)
    for name, vectors, size, delta in (
        ("Spoken digits", frames, 64, None),
        ("Spoken digits", frames, 256, None),
        ("Lena, δ = 1", lena, 256, 1),
    ):
        comparison = Comparison(
            vectors, {"size": size, "delta": delta, "tolerance": 0, "max_iterations": 1000}, None
        )
        full, exact, theirs = comparison.baseline(), *map(comparison.outcome, ("fixed", "kim-kang"))
        savings = " | ".join(f"{kim_kang.saving(outcome, full):.1%}" for outcome in (exact, theirs))
        counts = f"{len(exact.fixed)} | {len(theirs.fixed)} | {kim_kang.first_fixed(exact)}"
        print(
            f"| {name} | {size} | {savings} | {theirs.verdict.added_distortion:+.2%} | {counts} |"
        )


def identification():
    halves = [{}, {}]
    for half, folder in zip(halves, ("train", "test"), strict=True):
        for path in sorted((REFERENCE / "speech" / folder).glob("*.wav")):
            half.setdefault(path.name.split("_")[1], []).append(vqviz.lpcc(*vqviz.read_audio(path)))
    for method in ("fixed", "kim-kang"):
        confusion = speakers.identify(*halves, 64, method).confusion
        print(f"{method}: {confusion.trace()} of {confusion.sum()} identified")


def encoding():
    print("| Photograph | `vqviz encode`, dB | scikit-learn, dB |\n|---|--:|--:|")
    for name in images.PHOTOS:
        pixels = images.pixels_of(images.open_image(images.photo(name)), color=True)
        coded = compression.compress(pixels)
        kmeans = KMeans(256, random_state=0).fit(coded.tiling.cut(pixels).astype(np.float64))
        theirs = mean_squared_error(
            pixels, coded.tiling.join(kmeans.cluster_centers_[kmeans.labels_])
        )
        print(f"| {name} | {compression.figures(pixels, coded).psnr:.2f} | {psnr_of(theirs):.2f} |")


def escape():
    """From k-means++, beside breathing k-means. Means over the seeds."""

    def measure(distortion_from):
        began = time.perf_counter()
        distortion = np.mean([distortion_from(seed) for seed in SEEDS])
        return np.array([distortion, time.perf_counter() - began])

    def ratios(vectors, size):
        def ours(seed, escape=True):
            return vqviz.train(vectors, size, init="kmeans++", seed=seed, escape=escape).distortion

        def theirs(seed):
            return BKMeans(n_clusters=size, random_state=seed).fit(vectors).inertia_ / len(vectors)

        breathing = measure(theirs)
        time.sleep(0.05)  # lets its spinning threads go to sleep
        return measure(lambda seed: ours(seed, False))[0] / breathing[0], *measure(ours) / breathing

    compile_all()
    print("Over breathing k-means' distortion and time:\n")
    print_header("Data", "Codewords", "Distortion without escape", "With escape", "Time")
    rows = []
    for name, vectors, size in available(HELD_OUT):
        rows.append(ratios(vectors, size))
        print_row(name, size, *(f"{ratio:.3f}" for ratio in rows[-1]))
    for label, summary in (("Geometric mean", geometric_mean), ("Worst", max)):
        print_row(label, "", *(f"{summary(column):.3f}" for column in zip(*rows, strict=True)))


PARTS = {
    "fixed": fixed_codewords,
    "speakers": identification,
    "encoding": encoding,
    "escape": escape,
}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
