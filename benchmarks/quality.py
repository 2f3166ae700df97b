"""The figures in docs/ that are not times: Kim & Kang's claim, speaker identification and PSNR.

VQVIZ_REFERENCE_DATA=... python -m benchmarks.quality
"""

import numpy as np
from sklearn.cluster import KMeans

import vqviz
from benchmarks.training import REFERENCE, digits, outside
from vqviz.signals import images
from vqviz.studies import compression, kim_kang, speakers
from vqviz.studies.compare import Comparison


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
        full, exact, theirs = map(comparison.outcome, ("full", "fixed", "kim-kang"))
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
        theirs = compression.mean_squared_error(
            pixels, coded.tiling.join(kmeans.cluster_centers_[kmeans.labels_])
        )
        print(
            f"| {name} | {compression.figures(pixels, coded).psnr:.2f} |"
            f" {compression.psnr(theirs):.2f} |"
        )


if __name__ == "__main__":
    fixed_codewords()
    identification()
    encoding()
