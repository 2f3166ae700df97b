import json
import tracemalloc
import zlib

import numpy as np
import pytest

import vqviz
from tests.conftest import ROOT, damaged
from tests.examples import ODD_IMAGE, experiment_of
from tests.lbg.cases import assert_same_passes, cloud
from vqviz.experiment import saved
from vqviz.experiment.packing import pack, unpack
from vqviz.experiment.runs import Experiment
from vqviz.experiment.settings import DEFAULTS, Settings


@pytest.mark.parametrize(
    "settings",
    [
        Settings().changed(start="kmeans++", versus="kim-kang"),
        ODD_IMAGE.changed(method="tie"),
        DEFAULTS["speech"].changed(data="it", which=3, size=4),
    ],
    ids=["points", "image", "speech"],
)
def test_a_saved_experiment_reopens_whole(settings):
    experiment = experiment_of(settings)
    content = saved.run_file(experiment)
    opened = saved.open_run_file(content)
    ours, theirs = opened.dataset, experiment.dataset
    assert (content[4], ours.name, ours.axes) == (1, theirs.name, theirs.axes)
    assert ours.tiling == theirs.tiling
    assert np.array_equal(ours.vectors, theirs.vectors)
    if theirs.sound:
        assert all(map(np.array_equal, vars(ours.sound).values(), vars(theirs.sound).values()))
    assert len(opened.runs) == len(experiment.runs)
    for k, run in enumerate(experiment.runs):
        assert_same_passes(opened.runs[k], run)
        assert opened.method_of(k) == experiment.method_of(k)


def test_a_saved_escape_makes_the_same_jumps_without_looking_for_them(tmp_path, monkeypatch):
    run = vqviz.train(cloud(500) ** 3, 20, init="first", escape=True)
    vqviz.save_run(run, tmp_path / "run.vqrun")
    monkeypatch.delattr("vqviz.lbg.train.find_jumps")
    opened = vqviz.load_run(tmp_path / "run.vqrun")
    assert_same_passes(opened, run)
    assert opened.escapes == run.escapes != []
    assert (tmp_path / "run.vqrun").read_bytes()[4] == 2


def test_a_version_2_saved_run_still_opens():
    run = vqviz.load_run(ROOT / "tests/stored/version-2.vqrun")
    assert (len(run.escapes), sorted(run.codebook.ravel())) == (1, [1, 101, 121])


def with_header(change, body=b""):
    """The stored version 1 file's header, changed, before this body."""
    packed = zlib.decompress((ROOT / "tests/stored/version-1.vqrun").read_bytes()[5:])
    header = json.loads(packed[4 : 4 + int.from_bytes(packed[:4], "little")]) | change
    text = json.dumps(header).encode()
    return b"VQRN\1" + zlib.compress(len(text).to_bytes(4, "little") + text + body, 1)


@pytest.mark.parametrize(
    ("shape", "body", "cause"),
    [
        (["a", 2 * 10**9], 0, "vectors.shape.0"),
        (["a", 10**13], 0, "vectors.shape.0"),
        ([-1, 2], 0, "vectors.shape.0"),
        ([1_500_000, 256], 30_000_000, "too large"),
        ([2, 2], 30_000_000, "does not end"),
    ],
)
def test_a_small_file_that_claims_much_is_refused_before_the_memory_is_taken(shape, body, cause):
    content = with_header({"vectors": {"$": "uint8", "at": 0, "shape": shape}}, bytes(body))
    vqviz.load_run(ROOT / "tests/stored/version-1.vqrun")  # so that imports are not measured
    tracemalloc.start()
    with pytest.raises(ValueError, match=cause):
        saved.read_run_file(content)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2**20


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
    data = experiment_of(ODD_IMAGE).dataset
    run = vqviz.train(data.vectors, 4, init="first", escape=True)
    content = saved.run_file(Experiment(data, (run,)))
    junk = [None, "x", -1, 10**30, 0.5, [], {}, [1, 2, 3], np.zeros((2, 1)), np.full((1, 5), 9.0)]
    paths = [(key,) for key in ("name", "vectors", "axes", "tiling", "sound", "runs")]
    paths += [
        ("tiling", "shape"),
        ("tiling", "block"),
        ("runs", 0, "start"),
        ("runs", 0, "options"),
        ("runs", 0, "escapes"),
        ("runs", 0, "escapes", 0, "jumps"),
        ("runs", 0, "escapes", 0, "positions"),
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
                opened = saved.open_run_file(content[:5] + zlib.compress(pack(tree)))
                assert opened.run.distortion == run.distortion
                assert opened.run.to_html()
            except ValueError:
                refused += 1
    assert refused > 100
