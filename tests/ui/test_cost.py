import tracemalloc

import numpy as np
import pytest

import vqviz
from tests.conftest import image_bytes
from vqviz.experiment import datasets
from vqviz.experiment.cost import Cost, memory_to_read
from vqviz.experiment.settings import Data, Upload
from vqviz.signals.audio import wav_file
from vqviz.ui.work import ASK_SECONDS


def peak_of(work):
    work()  # compiles and imports
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("method", ["fast", "tie+pde+fixed"])
@pytest.mark.parametrize(
    "count, dimension, size", [(50_000, 2, 64), (9000, 48, 64), (3000, 4, 512)]
)
def test_training_takes_no_more_than_it_is_promised(method, count, dimension, size):
    vectors = np.random.RandomState(0).rand(count, dimension)
    peak = peak_of(lambda: vqviz.train(vectors, size, method, max_iterations=4).passes[-1].work)
    assert peak <= Cost(count, dimension, size, 4, method).memory + vectors.nbytes < 8 * peak


def test_reading_takes_no_more_than_it_is_promised():
    rng = np.random.RandomState(0)
    sound = Upload("a.wav", wav_file(rng.randn(800_000) / 9, 16_000))
    image = Upload("a.png", image_bytes(rng.randint(0, 256, (600, 600, 3), np.uint8)))
    for source, file in [("speech", sound), ("image", image)]:
        data = Data(source, "upload", uploads=(file,), colour=True, whole=True)
        peak = peak_of(lambda data=data: datasets.load(data))
        assert peak <= memory_to_read(data) < 4 * peak


def test_only_the_really_long_runs_ask_first():
    pixels = 512 * 512
    assert Cost(pixels, 3, 4096, 1000, "full").seconds > 5 * 60
    assert Cost(pixels, 3, 4096, 1000, "fast").seconds < ASK_SECONDS
    assert Cost(pixels // 16, 16, 256, 200, "full", runs=8).seconds < ASK_SECONDS
