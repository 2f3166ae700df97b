import zlib

import numpy as np
import pytest

import vqviz
from tests.conftest import ROOT, damaged
from tests.examples import ODD_IMAGE, experiment_of
from vqviz.experiment import saved
from vqviz.experiment.packing import pack, unpack
from vqviz.experiment.settings import DEFAULTS, Settings
from vqviz.player.film import make_film


@pytest.mark.parametrize(
    "settings",
    [
        Settings().changed(start="kmeans++", versus="kim-kang"),
        ODD_IMAGE,
        DEFAULTS["speech"].changed(data="it", which=3, size=4),
    ],
    ids=["points", "image", "speech"],
)
def test_a_saved_run_reopens_as_the_same_film(settings):
    experiment = experiment_of(settings)
    assert (
        make_film(saved.open_run_file(saved.run_file(experiment))).key == make_film(experiment).key
    )


def test_a_version_1_saved_run_still_opens():
    run = vqviz.load_run(ROOT / "tests/stored/version-1.vqrun")
    assert (len(run.passes), run.distortion) == (9, 38.73635056746033)


def test_a_damaged_saved_run_gets_a_clear_error():
    content = saved.run_file(experiment_of(Settings().changed(count=20, size=3)))
    for seed in range(300):
        try:
            opened = saved.open_run_file(damaged(content, seed))  # if only a spare bit was hit
            assert saved.run_file(opened) == content
        except ValueError as error:
            assert any(word in str(error) for word in ("damaged", "empty", "version"))


def test_a_forged_saved_run_cannot_crash_the_reader():
    content = saved.run_file(experiment_of(ODD_IMAGE.changed(start="first")))
    junk = [None, "x", -1, 10**30, 0.5, [], {}, [1, 2, 3], np.zeros((2, 1))]
    paths = [(key,) for key in ("name", "vectors", "axes", "tiling", "sound", "runs")]
    paths += [
        ("tiling", "shape"),
        ("tiling", "block"),
        ("runs", 0, "start"),
        ("runs", 0, "options"),
    ]
    paths += [
        ("runs", 0, "options", key) for key in ("size", "method", "init", "stop", "refine", "delta")
    ]
    refused = 0
    for *parents, key in paths:
        for value in junk:
            node = tree = unpack(zlib.decompress(content[5:]))
            for parent in parents:
                node = node[parent]
            node[key] = value
            try:
                make_film(saved.open_run_file(content[:5] + zlib.compress(pack(tree))))
            except ValueError:
                refused += 1
    assert refused > 100
