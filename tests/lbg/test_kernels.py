"""What is there for speed must never change a result: the cache, threads and the compiler."""

import importlib.util
import os
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numba.core import caching, config

import vqviz
from tests import oracle
from tests.conftest import ROOT
from tests.lbg.cases import RULE_SETS, assert_same_passes, cloud
from vqviz.lbg.distance import frozen
from vqviz.lbg.kernels import compiler, threads
from vqviz.lbg.kernels.sorting import whole_rows
from vqviz.lbg.table import ALL, sorted_table


def python(script, folder=ROOT, **variables):
    environment = os.environ | {"PYTHONPATH": str(folder), "NUMBA_CACHE_DIR": ""} | variables
    command = [sys.executable, "-B", "-W", "error", "-c", script]
    return subprocess.check_output(command, cwd=folder, env=environment, text=True).strip()


def test_an_edit_to_an_inlined_function_takes_effect_and_old_code_goes(tmp_path):
    shutil.copytree(
        ROOT / "vqviz", tmp_path / "vqviz", ignore=shutil.ignore_patterns("__pycache__")
    )
    lbg = tmp_path / "vqviz/lbg"
    # This kernel is in starts.py, and inlines a function from distance.py.
    script = """
import numpy as np
from vqviz.lbg.starts import _capture
print(_capture(np.ones((1, 1)), np.zeros(1), np.zeros(1), np.zeros(1, "i2"), np.full(1, 9.0), -1))
"""
    assert python(script, tmp_path) == "8.0"
    (lbg / "__pycache__/search.search-28.py311.nbi").write_bytes(b"of an earlier release")
    source = (lbg / "distance.py").read_text("utf-8")
    (lbg / "distance.py").write_text(source.replace("total += d", "total += 2 * d"), "utf-8")
    assert python(script, tmp_path) == "7.0"
    assert len(list((lbg / "__pycache__").iterdir())) == 1


@pytest.fixture
def fresh_kernel(tmp_path, monkeypatch):
    """Each call is as a new process would find it: nothing is loaded."""
    monkeypatch.setattr(config, "CACHE_DIR", "")
    (tmp_path / "tiny.py").write_text("def double(x):\n    return 2 * x\n")
    spec = importlib.util.spec_from_file_location("tiny", tmp_path / "tiny.py")
    module = importlib.util.module_from_spec(spec)
    monkeypatch.setitem(sys.modules, "tiny", module)
    spec.loader.exec_module(module)
    return lambda: compiler.kernel(module.double)


def flip_a_bit(content):
    at = len(content) // 3
    return content[:at] + bytes([content[at] ^ 4]) + content[at + 1 :]


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
@pytest.mark.parametrize("damage", [lambda c: b"", lambda c: c[: len(c) // 2], flip_a_bit])
def test_a_damaged_cache_is_compiled_again_and_mended(tmp_path, fresh_kernel, suffix, damage):
    assert fresh_kernel()(1) == 2
    (file,) = tmp_path.rglob(f"*.{suffix}")
    file.write_bytes(damage(file.read_bytes()))
    second, third = fresh_kernel(), fresh_kernel()
    assert (second(2), third(3)) == (4, 6)
    assert third.stats.cache_hits
    assert suffix == "nbi" or second.stats.cache_misses


@pytest.mark.parametrize("fails", ["at import", "at saving"])
def test_a_full_disk_only_means_compiling(monkeypatch, fresh_kernel, fails):
    def full(*_, **__):
        raise OSError(28, "No space left on device")

    if fails == "at import":
        monkeypatch.setattr(caching.tempfile, "TemporaryFile", full)
    else:
        monkeypatch.setattr(caching.IndexDataCacheFile, "_open_for_write", full)
    assert fresh_kernel()(21) == 42


SUMMARY = f"""
import hashlib, numpy as np, vqviz
vectors, digest = np.random.RandomState(0).randint(0, 9, (60, 3)), hashlib.sha256()
runs = [vqviz.train(vectors, 6, method) for method in {RULE_SETS}]
runs.append(vqviz.train(vectors, 20, init="kmeans++", escape=True))
for run in runs:
    for p in run.passes:
        digest.update(p.labels.tobytes() + p.codebook.tobytes() + p.tally.tobytes())
    digest.update(repr(run.decisions(-2, 7)).encode() + run.passes[-2].fate_grid().tobytes())
summary = digest.hexdigest()
"""


def test_with_the_compiler_off_every_method_gives_the_same_result():
    compiled = {}
    exec(SUMMARY, compiled)
    is_plain = "from vqviz.lbg.kernels.counted import _search_range as f; f.__code__, f.__globals__"
    script = f"{is_plain}\n{SUMMARY}\nprint(summary)"
    assert python(script, NUMBA_DISABLE_JIT="1") == compiled["summary"]


def test_a_small_job_does_not_wait_while_another_thread_compiles(monkeypatch, fresh_kernel):
    double = fresh_kernel()
    assert compiler.soonest(double, 1) is double
    monkeypatch.setattr(compiler, "warming", {threading.Thread()})
    assert compiler.soonest(double, 1) is double.py_func
    assert compiler.soonest(double, 10**9) is double
    double(1)
    assert compiler.soonest(double, 1) is double


@pytest.mark.parametrize(("dimension", "size"), [(2, 1500), (3, 300), (16, 1100), (256, 40)])
def test_both_searches_are_exact_at_large_sizes_on_any_number_of_threads(
    monkeypatch, dimension, size
):
    vectors = np.random.RandomState(size).randint(0, 2 + 200 // dimension, (3000, dimension)) / 4
    runs = []
    for cores, method in [(1, "fast"), (5, "fast"), (1, "tie+pde+fixed"), (5, "tie+pde+fixed")]:
        with ThreadPoolExecutor(cores) as helpers, monkeypatch.context() as patch:
            patch.setattr(threads, "SHORTEST_PART", 1e-9)
            patch.setattr(threads, "CORES", cores)
            patch.setattr(threads, "_helpers", helpers)
            runs.append(vqviz.train(vectors, size, method, "random", max_iterations=4))
    for p in runs[0].passes[::2]:
        assert np.array_equal(p.labels, oracle.labels(vectors, p.codebook))
    for run in runs[1:]:
        assert_same_passes(run, runs[0])
    assert all(p.ops() == q.ops() for p, q in zip(runs[2].passes, runs[3].passes, strict=True))


def test_five_cores_means_five_threads_at_once(monkeypatch):
    all_at_work, met = threading.Barrier(5, timeout=20), set()

    def job(first, last):
        if threading.current_thread() not in met:
            met.add(threading.current_thread())
            all_at_work.wait()

    with ThreadPoolExecutor(4) as helpers:
        monkeypatch.setattr(threads, "CORES", 5)
        monkeypatch.setattr(threads, "_helpers", helpers)
        threads.SharedLoop(1e9).share(job, 1000)
    assert len(met) == 5


@pytest.mark.parametrize("multiplications", [0, 1e6, 1e8, 1e12])
@pytest.mark.parametrize("count", [1, 2, 7, 1000])
def test_a_shared_job_covers_each_item_once(count, multiplications):
    parts = threads.SharedLoop(multiplications).share(range, count)
    assert sorted(item for part in parts for item in part) == list(range(count))


@pytest.mark.parametrize("size", [12, 300])
@pytest.mark.parametrize("outlier", [0.0, 1e6])  # a far codeword crowds the others into one bucket
def test_table_rows_ascend_with_equal_spacings_in_index_order(size, outlier):
    codebook = np.random.RandomState(0).randint(0, 2 + size // 10, (size, 2)).astype(float)
    codebook[-1] += outlier
    rivals, spacings = whole_rows(frozen(codebook), np.arange(size))
    plain = sorted_table(codebook, np.zeros(size, bool))
    for own, apart in enumerate(oracle.distances(codebook, codebook)):
        ascending = sorted(range(size), key=apart.__getitem__)
        assert plain.rivals[ALL, own].tolist() == ascending
        assert rivals[own].tolist() == [own, *(k for k in ascending if k != own)]
        assert spacings[own].tolist() == plain.spacings[ALL, own].tolist() == sorted(apart)


def test_several_visitors_at_once_get_their_own_results():
    def job(seed):
        method = ("fast", "tie+fixed")[seed % 2]
        return vqviz.train(cloud(8000, 4, seed), 64, method, max_iterations=20).distortion

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(job, range(12))) == list(map(job, range(12)))


def test_a_long_pass_can_be_abandoned_half_way():
    def give_up():
        raise InterruptedError

    finished, token = [], threads.heartbeat.set(give_up)
    with pytest.raises(InterruptedError):
        vqviz.train(cloud(50_000, 8), 512, "full", "first", on_pass=finished.append)
    threads.heartbeat.reset(token)
    assert not finished


def test_warming_leaves_no_kernel_to_compile_during_a_lecture():
    script = """
import gc, numba
from vqviz.lbg.kernels.warm import compile_all
compile_all()
kernels = [each for each in gc.get_objects() if isinstance(each, numba.core.dispatcher.Dispatcher)]
ours = [each for each in kernels if each.targetoptions.get("nogil")]
assert len(ours) > 8
print([each.__name__ for each in ours if not each.signatures])
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "[]\n", done.stdout + done.stderr
