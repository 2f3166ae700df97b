"""Training time beside faiss, scikit-learn and superkmeans: the same iterations, the same cores.

    env -u OPENBLAS_CORETYPE -u OPENBLAS_L2_SIZE python -m benchmarks.training [WORD ...]

Words choose the workloads whose names hold them; "growth" and "profile" are two more.
"""

import sys
import time
import tracemalloc
import warnings
from collections import Counter
from contextlib import ExitStack
from unittest.mock import patch

import faiss
import numpy as np
from sklearn.cluster import KMeans
from superkmeans import SuperKMeans

import vqviz
from benchmarks.workloads import (
    available,
    clusters,
    digits,
    enlarged,
    geometric_mean,
    noise,
    outside,
    photo,
    print_header,
    print_row,
    voices,
)
from vqviz.lbg.centroids import Cells
from vqviz.lbg.kernels.fast import FastSearch
from vqviz.lbg.kernels.warm import compile_all
from vqviz.lbg.rules import DEFAULT_METHOD
from vqviz.signals.toys import toy

LONG, SHORT = 300, 40  # iterations at most
WIDE = 64  # superkmeans is made for many dimensions, and runs from this many up

WORKLOADS = {
    "camera 4×4": (lambda: photo("camera", 4), (16, 64, 256, 1024)),
    "astronaut 2×2": (lambda: photo("astronaut", 2), (64, 1024)),
    "astronaut 8×8": (lambda: photo("astronaut", 8), (16, 256)),
    "coffee colour 4×4": (lambda: photo("coffee", 4, True), (256,)),
    "chelsea RGB pixels": (lambda: photo("chelsea", 1, True), (16, 256)),
    "baboon 2×2": (lambda: outside("baboon.png", 2), (256,)),
    "baboon 4×4": (lambda: outside("baboon.png", 4), (16, 256, 4096)),
    "baboon 8×8": (lambda: outside("baboon.png", 8), (64, 1024)),
    "bundled LPCC": (voices, (16, 64)),
    "digits LPCC": (digits, (64, 1024)),
    "2-D blobs": (lambda: toy("blobs", 2000), (16, 256)),
    "2-D Birch1": (lambda: clusters("birch1"), (100,)),
    "2-D Gaussian": (lambda: toy("gaussian", 300_000), (16,)),
    "enlarged 16×8": (lambda: enlarged(20_000, (16, 8)), (256,)),
    "128-D noise": (lambda: noise(20_000, 128), (256,)),
}


def best_time(job):
    """The best of up to seven runs, or of as many as begin within 0.3 s."""
    time.sleep(0.05)  # lets the last library's spinning threads go to sleep
    times = []
    while len(times) < 7 and sum(times) < 0.3:
        began = time.perf_counter()
        job()
        times.append(time.perf_counter() - began)
    return min(times)


# Each peer takes float32 vectors and a start, and returns how many iterations it ran.


def with_faiss(vectors, start, iterations):
    limits = {"max_points_per_centroid": 10**8, "min_points_per_centroid": 1}
    kmeans = faiss.Kmeans(vectors.shape[1], len(start), niter=iterations, **limits)
    kmeans.train(vectors, init_centroids=start)
    return len(kmeans.obj)


def with_sklearn(vectors, start, iterations):
    return KMeans(len(start), init=start, n_init=1, max_iter=iterations, tol=0).fit(vectors).n_iter_


def with_superkmeans(vectors, start, iterations):
    """It takes no start, and picks random vectors of its own."""
    whole = {"sampling_fraction": 1.0, "max_points_per_cluster": len(vectors)}
    plain = {"hierarchical": False, "early_termination": False}
    kmeans = SuperKMeans(*start.shape, iters=iterations, **whole, **plain)
    kmeans.train(vectors)
    return len(kmeans.iteration_stats)


PEERS = {"faiss": with_faiss, "scikit-learn": with_sklearn, "superkmeans": with_superkmeans}


def race(vectors, start, most):
    """The iterations that ours took, and everyone's seconds."""

    def ours(method):
        return vqviz.train(vectors, method=method, init=start, max_iterations=most, tolerance=0)

    iterations = ours("fast").iterations
    singles = vectors.astype(np.float32), start.astype(np.float32)

    def time_of(peer):
        """Scaled to our iterations, should rounding let the peer converge a little sooner."""
        if peer is with_superkmeans and vectors.shape[1] < WIDE:
            return np.nan
        ran = []
        return best_time(lambda: ran.append(peer(*singles, iterations))) * iterations / ran[0]

    counted = best_time(lambda: ours(DEFAULT_METHOD)) if most == LONG else np.nan
    return iterations, [best_time(lambda: ours("fast")), counted, *map(time_of, PEERS.values())]


def table(title, rows):
    print(f"\n{title}, in ms. The speed-up is that of `fast` over the quickest peer.\n")
    print_header(
        "Data", "Vectors", "Codewords", "Iterations", "`fast`", "Counted", *PEERS, "Speed-up"
    )
    gains = []
    for *about, (iterations, times) in rows:
        gains.append(np.nanmin(times[2:]) / times[0])
        cells = ["" if np.isnan(seconds) else f"{1000 * seconds:,.1f}" for seconds in times]
        print_row(*about, iterations, *cells, f"{gains[-1]:.2f}")
    print(f"\nGeometric mean {geometric_mean(gains):.2f}, worst {min(gains):.2f}")


def growth():
    """Ten times the vectors, and ten times the passes: the time and the peak memory."""

    def measure(vectors, method, passes):
        def job():
            return vqviz.train(vectors, 256, method, "random", None, passes, 0)

        seconds = best_time(job)
        tracemalloc.start()
        job()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return seconds, peak

    few, many = enlarged(30_000), enlarged(300_000)
    for method in ("fast", DEFAULT_METHOD):
        base = measure(many, method, 10)
        more = {"vectors": np.divide(base, measure(few, method, 10))}
        if method == "fast":
            more["passes"] = np.divide(measure(many, method, 100), base)
        for what, (slower, larger) in more.items():
            print(f"{method}, 10× the {what}: {slower:.1f}× the time, {larger:.2f}× the memory")


def profile():
    """Where the time goes in the short runs that gain least."""
    parts = {"Checking and copying": (sys.modules["vqviz.lbg.train"], "as_vectors")}
    parts |= {"Search": (FastSearch, "run"), "Cell sums": (Cells, "assign")}
    spent = Counter()

    def timed(part, function):
        def call(*args):
            began, result = time.perf_counter(), function(*args)
            spent[part] += time.perf_counter() - began
            return result

        return call

    print_header("Data", "Codewords", *parts, "The loop and its record")
    cases = {"camera 4×4": (photo("camera", 4), 16), "128-D noise": (noise(20_000, 128), 256)}
    for name, (vectors, size) in cases.items():
        start = vqviz.train(vectors, size, init="random", max_iterations=0).codebook
        spent.clear()
        with ExitStack() as patches:
            for part, (owner, member) in parts.items():
                patches.enter_context(
                    patch.object(owner, member, timed(part, getattr(owner, member)))
                )
            for _ in range(10):
                timed("all", vqviz.train)(np.array(vectors), size, "fast", start, None, SHORT, 0)
        times = [spent[part] for part in parts]
        print_row(name, size, *(f"{100 * t:.1f}" for t in (*times, spent["all"] - sum(times))))


def main(words):
    warnings.simplefilter("ignore")
    compile_all()
    long_rows, short_rows = [], []
    for name, vectors, size in available(WORKLOADS, words):
        print(f"{name}, {size} codewords", file=sys.stderr)
        start = vqviz.train(vectors, size, init="random", max_iterations=0).codebook
        long = race(vectors, start, LONG)
        short = race(vectors, start, SHORT) if long[0] > SHORT else long
        long_rows.append((name, f"{len(vectors):,}", size, long))
        short_rows.append((name, f"{len(vectors):,}", size, short))
    if long_rows:
        table(f"To convergence, or {LONG} iterations", long_rows)
        table(f"At most {SHORT} iterations", short_rows)
    if not words or "growth" in words:
        growth()
    if not words or "profile" in words:
        profile()


if __name__ == "__main__":
    main(sys.argv[1:])
