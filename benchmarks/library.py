"""Library calls and commands, on small and large inputs. A call's time is the best of a few.

python -m benchmarks.library
"""

import io
import subprocess
import sys
import tempfile
import time
import timeit
from pathlib import Path

import faiss
import numpy as np
import psutil
from sklearn.cluster import KMeans

import vqviz
from benchmarks.pages import phone_photo
from vqviz.signals import audio
from vqviz.signals.files import ASSETS


def best_seconds(job, repeats=3):
    job()  # loads the compiled code
    return min(timeit.repeat(job, number=1, repeat=repeats))


def call(name, job, audio_seconds=0):
    seconds = best_seconds(job)
    also = f"{audio_seconds / seconds:,.0f}× real time" if audio_seconds else ""
    print(f"| {name} | {seconds:.3f} | {also} |", flush=True)


def encoding(name, training, vectors, size):
    """Each library gets the same codebook, and vectors already in the type that it works in."""
    run = vqviz.train(training, size)
    kmeans = KMeans(size, init=run.codebook, n_init=1, max_iter=1).fit(training)
    kmeans.cluster_centers_ = run.codebook
    index = faiss.IndexFlatL2(vectors.shape[1])
    index.add(run.codebook.astype(np.float32))
    singles = vectors.astype(np.float32)
    jobs = [
        lambda: run.encode(vectors),
        lambda: kmeans.predict(vectors),
        lambda: index.search(singles, 1)[1][:, 0],
    ]
    cells = []
    for job in jobs:
        time.sleep(0.3)  # the last library's threads spin for a while after their work
        cells.append(f"{1000 * best_seconds(job, 5):,.1f}")
    ours, *theirs = (job() for job in jobs)
    differing = ", ".join(f"{(labels != ours).sum():,}" for labels in theirs)
    print(f"| {name}, {size:,} codewords | {' | '.join(cells)} | {differing} |", flush=True)


def encodings():
    print(
        "| Vectors to encode | `run.encode`, ms | scikit-learn `predict` | faiss, float32 |", end=""
    )
    print(" Labels that differ from ours |\n|---|--:|--:|--:|--:|")
    camera, astronaut = (
        vqviz.image_blocks(vqviz.example(name)) for name in ("camera", "astronaut")
    )
    for size in (256, 1024):
        encoding("512×512 image in 4×4 blocks", camera, astronaut, size)
    encoding("12 megapixels", camera, vqviz.image_blocks(vqviz.read_image(phone_photo())), 256)
    encoding("One voice's frames", vqviz.example("en"), vqviz.example("fr"), 64)
    rng = np.random.RandomState(0)
    for count, dimension in ((10**6, 2), (50_000, 64)):
        noise = rng.normal(size=(count, dimension))
        encoding(f"{count:,} Gaussian vectors of {dimension}", noise[:10_000], noise, 256)


def command(name, *arguments):
    began, peak = time.perf_counter(), 0
    process = psutil.Popen(
        [sys.executable, "-m", "vqviz", *map(str, arguments)],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    while process.poll() is None:
        peak = max(peak, process.memory_info().rss)
        time.sleep(0.01)
    assert not process.returncode
    print(
        f"| {name} | {time.perf_counter() - began:.2f} | {peak / 2**20:,.0f} MB at most |",
        flush=True,
    )


def calls_and_commands():
    print("| Call or command | Seconds | |\n|---|--:|---|")
    rng, camera = np.random.RandomState(0), ASSETS / "photos/camera.png"
    blocks = vqviz.image_blocks(vqviz.read_image(camera))
    for init in ("split", "principal", "kmeans++"):
        call(
            f"`train`, 512×512 image, {init} start",
            lambda init=init: vqviz.train(blocks, init=init),
        )
    run = vqviz.train(blocks)
    call("`run.decisions`, 256 codewords", lambda: run.decisions(20, 5))
    word = vqviz.read_audio(audio.bundled("en", "a"))[0]
    call("`lpcc`, one word", lambda: vqviz.lpcc(word, 8000), len(word) / 8000)
    noise = rng.normal(size=44_100 * 600)
    call("`lpcc`, 10 minutes at 44.1 kHz", lambda: vqviz.lpcc(noise, 44_100), 600)
    np.savetxt(table := io.BytesIO(), rng.normal(size=(10**6, 2)), "%.5f", ",")
    call(
        "`read_table`, 1,000 rows",
        lambda: vqviz.read_table(b"\n".join(table.getvalue()[:20_000].split()[:1000])),
    )
    call("`read_table`, a million rows", lambda: vqviz.read_table(table.getvalue()))

    with tempfile.TemporaryDirectory() as folder:
        photo, coded, rows = (
            Path(folder) / name for name in ("photo.jpg", "photo.vqz", "rows.csv")
        )
        photo.write_bytes(phone_photo())
        rows.write_bytes(table.getvalue() * 5)
        command("`vqviz --help`", "--help")
        command("`vqviz train`, 512×512 image", "train", camera)
        command("`vqviz train`, 5 million rows, 256 codewords", "train", rows)
        command("`vqviz encode`, 512×512 image", "encode", camera, coded)
        command("`vqviz encode`, 12 megapixels in colour", "encode", photo, coded)
        command("`vqviz decode`, the same", "decode", coded, photo.with_suffix(".png"))
        command("`vqviz reproduce`, 512×512 image", "reproduce", camera)


if __name__ == "__main__":
    encodings()
    print()
    calls_and_commands()
