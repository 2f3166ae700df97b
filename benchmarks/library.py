"""Library calls and commands, on small and large inputs.

python -m benchmarks.library
"""

import io
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import psutil

import vqviz
from benchmarks.pages import phone_photo
from vqviz.signals import audio
from vqviz.signals.files import ASSETS


def call(name, job, audio_seconds=0):
    job()
    began = time.perf_counter()
    job()
    seconds = time.perf_counter() - began
    print(
        f"| {name} | {seconds:.3f} |"
        f" {f'{audio_seconds / seconds:,.0f}× real time' * bool(audio_seconds)} |",
        flush=True,
    )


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


def main():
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
    main()
