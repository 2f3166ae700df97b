"""What a pass answers on demand, and the memory that a run keeps."""

import copy
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

import vqviz
from tests import oracle
from tests.lbg.cases import EXACT, RULE_SETS, assert_same_passes, cloud
from vqviz.lbg.record import history
from vqviz.lbg.rules import EVENTS, FATES, RULE_NAMES, RULES
from vqviz.signals.toys import toy


def test_the_table_of_rules_is_whole():
    assert sorted(RULES) == sorted(RULE_NAMES)
    assert {event.fate for event in EVENTS} == set(FATES)
    assert len({(fate.colour, fate.shape) for fate in FATES.values()}) == len(FATES)


@pytest.mark.parametrize("method", EXACT)
def test_explaining_a_fast_run_counts_what_training_by_that_method_does(method):
    vectors = np.random.RandomState(0).randint(0, 9, (300, 4))
    explained, real = vqviz.train(vectors, 20).explain(method), vqviz.train(vectors, 20, method)
    assert_same_passes(explained, real)
    assert explained.options.rules == real.options.rules
    for ours, theirs in zip(explained.passes, real.passes, strict=True):
        assert np.array_equal(ours.tally, theirs.tally)
        assert ours.ops() == theirs.ops()
        assert ours.work.sum() == theirs.search_ops().multiplications
    assert explained.decisions(-2, 5) == real.decisions(-2, 5)


def test_the_default_method_is_fast_and_answers_under_the_default_rules():
    run, counted = vqviz.train(cloud(300), 12), vqviz.train(cloud(300), 12, "tie+pde+fixed")
    assert run.options.method == "fast"
    assert not run.passes[0].history.tallies
    assert [p.ops() for p in run.passes] == [p.ops() for p in counted.passes]
    assert not vqviz.train(cloud(300), 12, tie_factor=3).exact
    assert vqviz.train(cloud(300), 12, "fast", tie_factor=3).exact


def test_explaining_raises_on_other_labels_and_refuses_approximate_rules():
    run = vqviz.train(cloud(300), 12)
    wrong = replace(run.passes[5], codebook=run.passes[4].codebook)
    with pytest.raises(RuntimeError, match="other labels in pass 5"):
        wrong.explain("tie")
    with pytest.raises(ValueError, match="Only exact"):
        run.explain("kim-kang")
    with pytest.raises(ValueError, match="Only exact"):
        vqviz.train(cloud(300), 12, "kim-kang").passes[-1].explain("fixed")


def test_fair_credit_on_the_opening_example():
    p = next(p for p in vqviz.train(toy("blobs", 600), 16).passes if p.iteration == 6)
    assert [p.explain(m).distances for m in ("full", "tie", "tie+pde+fixed")] == [9600, 980, 889]
    assert p.fates()["cut_fixed"] == 1839
    assert [saving.distances for saving in p.added().values()] == [6872, 0, 91]


def test_a_rule_that_does_not_earn_its_overhead_adds_less_than_nothing():
    p = vqviz.train(cloud(70, 8), 64, "tie", "first").passes[0]
    saving = p.added()["tie"]
    assert saving.multiplications == 8 * (saving.distances - 64 * 63 // 2) < 0


@pytest.mark.parametrize("method", RULE_SETS)
@pytest.mark.parametrize("size", [7, 40])  # the plain table, and the one that is cut off
def test_the_grid_the_log_and_the_tally_agree(method, size):
    run = vqviz.train(cloud(400, 3), size, method, tolerance=0)
    for p in run.passes[:: max(len(run.passes) // 4, 1)]:
        grid, searches = p.fate_grid(), p.searches([3, 399])
        assert np.bincount(grid.ravel(), minlength=len(FATES)).tolist() == list(p.fates().values())
        assert np.array_equal(p.fate_grid([3, 399]), grid[[3, 399]])
        for k, row in enumerate(grid[[3, 399]]):
            fates = {d.codeword: d.fate for d in searches.decisions(k)}
            assert [fates[j] for j in range(p.size)] == [list(FATES)[j] for j in row]
        log = p.searches(range(400)).log
        assert p.distances == np.count_nonzero(log["components"])
        assert p.stops()[:3].sum() == p.fates()["cut_pde"]
        assert sum(p.spared().values()) + p.work.sum() == p.full_search_ops().multiplications


def test_the_start_is_worded_for_its_kind_of_pass():
    split, placed = vqviz.train(cloud(50), 2), vqviz.train(cloud(50), 2, init="first")
    texts = [p.phrases()[0]["text"] for p in (split.passes[0], *placed.passes[:2])]
    assert [text.split(":")[0] for text in texts] == [
        "the nearer half",
        "no cell yet, so begin here",
        "its own codeword",
    ]


@pytest.mark.parametrize("room", [0, 1])
@pytest.mark.parametrize("method", ["fast", "kim-kang"])
def test_labels_come_back_in_any_order_with_or_without_room(monkeypatch, method, room):
    monkeypatch.setattr(history, "LEAST_ROOM", 1)
    monkeypatch.setattr(history, "ROOM_PER_VECTOR", room)
    seen = []
    run = vqviz.train(cloud(3000), 300, method, on_pass=lambda p: seen.append(p.labels))
    kept = len(run.passes[0].history.labels.changes)
    assert (kept < len(seen)) == run.exact
    for index in [*np.random.RandomState(0).permutation(len(seen)), *range(len(seen))]:
        assert np.array_equal(run.passes[index].labels, seen[index])


@pytest.mark.parametrize("method", ["fast", "tie+pde+fixed"])
@pytest.mark.parametrize("ramp", [False, True], ids=["cloud", "many vectors keep moving"])
def test_ten_times_the_passes_takes_little_more_memory(method, ramp):
    vectors = np.arange(60_000.0).repeat(2).reshape(-1, 2) if ramp else cloud(60_000)

    def peak(passes):
        tracemalloc.start()
        run = vqviz.train(vectors, 24, method, "first", max_iterations=passes, tolerance=0)
        assert run.iterations == passes
        for p in run.passes[:: passes // 8]:  # what is rebuilt must not pile up
            assert p.labels.shape == p.work.shape
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    peak(8)  # compiling takes memory too
    assert peak(80) <= 1.3 * peak(8)


def test_visitors_can_question_one_run_at_once():
    shared, own = (vqviz.train(cloud(2000), 24) for _ in range(2))

    def ask(run, seed):
        p = run.passes[seed * 7 % len(run.passes)].explain(EXACT[seed % len(EXACT)])
        return p.ops(), p.labels.tobytes(), p.work.tobytes(), p.fate_grid().tobytes()

    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(ask, [shared] * 60, range(60)))
    assert answers == [ask(own, seed) for seed in range(60)]


def test_a_long_run_can_be_copied():
    run = vqviz.train(np.arange(2000), init=np.arange(40), tolerance=0, max_iterations=400)
    assert np.array_equal(copy.deepcopy(run).passes[399].labels, run.passes[399].labels)


def test_encoding_finds_the_nearest_codeword_and_leaves_its_input_alone():
    run, others = vqviz.train(cloud(300, 3), 20), cloud(1000, 3, seed=1)
    labels = run.encode(others)
    assert np.array_equal(labels, oracle.labels(others, run.codebook))
    assert np.array_equal(run.decode(labels), run.codebook[labels])
    assert np.array_equal(run.encode(run.vectors), run.labels)
    assert others.flags.writeable


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        (lambda run: run.encode([1, 2]), "dimension 1, but the codewords 2"),
        (lambda run: run.encode([[1, np.nan]]), "NaN"),
        (lambda run: run.decode([0, 4]), "from 0 to 3"),
        (lambda run: run.decode([-1]), "from 0 to 3"),
        (lambda run: run.decode([0.5]), "whole numbers"),
        (lambda run: run.decisions(99, 0), "no pass 99"),
    ],
)
def test_a_bad_question_names_its_cause(question, cause):
    with pytest.raises(ValueError, match=cause):
        question(vqviz.train(cloud(50), 4))
