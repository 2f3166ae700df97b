"""Training time beside faiss and scikit-learn: one start, the same iterations, the same cores.

    env -u OPENBLAS_CORETYPE -u OPENBLAS_L2_SIZE python -m benchmarks.training [WORD ...]

Words choose the workloads whose names hold them. Rows from outside data need VQVIZ_REFERENCE_DATA.
"""

import os
import sys
import time
import tracemalloc
import warnings
from pathlib import Path

import faiss
import numpy as np
from PIL import Image
from sklearn.cluster import KMeans

import vqviz
from vqviz.signals import audio, images, toys

REFERENCE = Path(os.environ.get("VQVIZ_REFERENCE_DATA", "/nonexistent"))
MAX_ITERATIONS = 300


def blocks(source, side, color=False):
    return vqviz.image_blocks(vqviz.read_image(source, color), (side, side))


def photo(name, side, color=False):
    return blocks(images.photo(name), side, color)


def outside(name, side, color=False):
    return blocks(REFERENCE / "images" / name, side, color)


def enlarged(count):
    """4×4 blocks of a photograph enlarged to hold that many, with sensor-like noise."""
    side = 4 * int(count**0.5)
    large = (
        images.open_image(images.photo("coffee")).convert("L").resize((side, side), Image.BICUBIC)
    )
    noise = np.random.default_rng(0).normal(0, 3, (side, side))
    return vqviz.image_blocks(np.rint(np.asarray(large) + noise))


def speech(sources):
    return np.vstack([vqviz.lpcc(*vqviz.read_audio(source)) for source in sources])


def digits():
    return speech(sorted((REFERENCE / "speech" / "train").iterdir()))


def voices():
    return speech(audio.bundled(who, word) for who in audio.SPEAKERS for word in audio.WORDS)


WORKLOADS = {
    "camera 4×4": (lambda: photo("camera", 4), (16, 64, 256, 1024)),
    "astronaut 2×2": (lambda: photo("astronaut", 2), (64, 1024)),
    "astronaut 8×8": (lambda: photo("astronaut", 8), (16, 256)),
    "coffee colour 4×4": (lambda: photo("coffee", 4, True), (256,)),
    "chelsea RGB pixels": (lambda: photo("chelsea", 1, True), (16, 256)),
    "baboon 2×2": (lambda: outside("baboon.png", 2), (256, 4096)),
    "baboon 4×4": (lambda: outside("baboon.png", 4), (16, 256, 4096)),
    "baboon 8×8": (lambda: outside("baboon.png", 8), (64, 1024)),
    "bundled LPCC": (voices, (16, 64)),
    "digits LPCC": (digits, (64, 1024)),
    "2-D blobs": (lambda: toys.toy("blobs", 2000), (16, 256)),
    "2-D Birch1": (lambda: np.loadtxt(REFERENCE / "clusters/franti/birch1.txt"), (100, 4096)),
    "2-D Gaussian, large": (lambda: toys.toy("gaussian", 10**6), (16,)),
    "enlarged 4×4, large": (lambda: enlarged(10**6), (256,)),
}


def best_time(job):
    """The best of up to seven runs, or of as many as begin within a second."""
    time.sleep(0.05)  # lets the last library's spinning threads go to sleep
    times = []
    while len(times) < 7 and sum(times) < 1:
        began = time.perf_counter()
        job()
        times.append(time.perf_counter() - began)
    return min(times)


def race(vectors, size):
    start = vqviz.train(vectors, size, "fast", "random", max_iterations=0).codebook

    def ours(method):
        return vqviz.train(vectors, size, method, start, None, MAX_ITERATIONS, 0)

    iterations = ours("fast").iterations
    single, single_start = vectors.astype(np.float32), start.astype(np.float32)

    def with_faiss():
        kmeans = faiss.Kmeans(
            vectors.shape[1],
            size,
            niter=iterations,
            max_points_per_centroid=10**8,
            min_points_per_centroid=1,
        )
        kmeans.train(single, init_centroids=single_start)
        return len(kmeans.obj)

    def with_sklearn(data, init):
        return KMeans(size, init=init, n_init=1, max_iter=iterations, tol=0).fit(data).n_iter_

    def peer_time(job):
        """Scaled to our iterations, should rounding let the peer converge a little sooner."""
        ran = []
        return best_time(lambda: ran.append(job())) * iterations / ran[0]

    return iterations, {
        "fast": best_time(lambda: ours("fast")),
        "recording": best_time(lambda: ours("tie+pde+fixed")),
        "faiss": peer_time(with_faiss),
        "float32": peer_time(lambda: with_sklearn(single, single_start)),
        "float64": peer_time(lambda: with_sklearn(vectors, start)),
    }


def growth():
    """Ten times the vectors: the time of a pass, and the peak memory, over 20 passes."""
    for method in ("fast", "tie+pde+fixed"):
        measured = []
        for count in (10**5, 10**6):
            vectors = enlarged(count)

            def job(vectors=vectors, method=method):
                return vqviz.train(vectors, 256, method, "random", None, 20, 0)

            seconds = best_time(job)
            tracemalloc.start()
            job()
            measured.append((seconds, tracemalloc.get_traced_memory()[1]))
            tracemalloc.stop()
        time_ratio, memory_ratio = np.divide(measured[1], measured[0])
        print(
            f"{method}, 10× the vectors: {time_ratio:.1f}× the time, {memory_ratio:.1f}× the memory"
        )


def main(words):
    warnings.simplefilter("ignore")
    for method in ("fast", "tie+pde+fixed"):
        vqviz.train(toys.toy("ring"), 8, method)
    print(
        "| Data | Vectors | Codewords | Iterations | `fast` | recording | faiss | sklearn f32 "
        "| sklearn f64 | `fast` speed-up | recording speed-up |\n|---" + "|--:" * 10 + "|"
    )
    gains = []
    for name, (load, sizes) in WORKLOADS.items():
        if words and not any(word in name for word in words):
            continue
        try:
            vectors = load()
        except (ValueError, OSError):
            continue
        for size in sizes:
            iterations, t = race(vectors, size)
            peer = min(t["faiss"], t["float32"], t["float64"])
            gains.append((peer / t["fast"], t["float64"] / t["recording"]))
            cells = [name, f"{len(vectors):,}", size, iterations]
            cells += [f"{1000 * seconds:,.1f}" for seconds in t.values()]
            cells += [f"{gain:.2f}" for gain in gains[-1]]
            print("|", " | ".join(map(str, cells)), "|", flush=True)
    if gains:
        print("Geometric means:", np.exp(np.log(gains).mean(axis=0)).round(2))
        print("Worst:", np.min(gains, axis=0).round(2))
    if not words or "growth" in words:
        growth()


if __name__ == "__main__":
    main(sys.argv[1:])
