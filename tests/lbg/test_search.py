"""Every exact method against the oracle, and every decision against its own inequality."""

from dataclasses import astuple

import numpy as np
import pytest

import vqviz
from tests import oracle
from tests.lbg.cases import EXACT, RULE_SETS, assert_same_passes, awkward, cloud
from vqviz.lbg.record.counting import Ops, table_ops


@pytest.mark.parametrize("seed", range(70))
def test_every_exact_method_is_full_search_in_every_pass(seed):
    vectors, size, init = awkward(seed)
    full = vqviz.train(vectors, size, "full", init, seed=seed, refine=seed % 4 == 0)
    for p in full.passes:
        assert np.array_equal(p.labels, oracle.labels(vectors, p.codebook))
    for method in EXACT:
        assert_same_passes(
            vqviz.train(vectors, size, method, init, seed=seed, refine=seed % 4 == 0), full
        )


@pytest.mark.parametrize("method", RULE_SETS)
@pytest.mark.parametrize("seed", [0, 2, 7])
def test_decisions_are_true_and_add_up_to_the_counts(method, seed):
    rng = np.random.RandomState(seed)
    vectors = rng.randint(0, 9, (70, 3)) if seed == 7 else rng.normal(size=(70, 2 + seed))
    run = vqviz.train(vectors, 7, method, tolerance=0)
    for index, p in enumerate(run.passes):
        errors, spacings = (oracle.distances(v, p.codebook) for v in (run.vectors, p.codebook))
        totals = dict.fromkeys(("exact", "paper"), Ops())
        searches = run.searches(index, range(len(vectors)))
        for i in range(len(vectors)):
            decisions = searches.decisions(i)
            start = decisions[0]
            assert sorted(d.codeword for d in decisions) == list(range(p.size))
            assert [d.codeword for d in decisions if d.fate in ("start", "closer")][-1] == p.labels[
                i
            ]
            assert sum(d.components for d in decisions) == p.work[i]
            for d in decisions:
                totals = {way: total + d.ops(way) for way, total in totals.items()}
                if d.fate == "cut_tie":
                    assert (
                        d.value == spacings[start.codeword, d.codeword] > d.bound == 4 * start.value
                    )
                elif d.fate == "cut_pde":
                    part = slice(d.components)
                    running = oracle.distances(run.vectors[[i], part], p.codebook[:, part])
                    assert d.value == running[0, d.codeword] >= d.bound
                elif d.fate == "cut_fixed":
                    assert p.fixed[d.codeword] or ("kim-kang" in method and p.fixed[start.codeword])
                else:
                    assert d.value == errors[i, d.codeword]
        for way, total in totals.items():
            assert total + p.table_ops(way) + p.detection_ops(way) == p.ops(way)


def test_counts_match_a_search_done_in_fractions():
    vectors = np.random.RandomState(1).randint(0, 12, (90, 4))
    run = vqviz.train(vectors, 9, "tie+pde")
    for before, p in zip(run.passes[3:], run.passes[4:], strict=False):
        pairs = zip(vectors.tolist(), before.labels, strict=True)
        by_hand = [oracle.search_by_hand(x, start, p.codebook.tolist())[2] for x, start in pairs]
        assert astuple(p.search_ops()) == tuple(np.sum(by_hand, axis=0))


def test_tie_keeps_the_threshold_of_the_row_that_it_walks():
    run = vqviz.train([0, 1, 5, 6], method="tie", init=[1, 0.1, -0.05], max_iterations=0)
    assert [(d.codeword, d.fate) for d in run.decisions(0, 0)] == [
        (0, "start"),
        (1, "closer"),
        (2, "closer"),
    ]


def test_one_search_worked_by_hand():
    codebook = [[0, 0], [2, 0], [0, 2], [9, 0]]
    run = vqviz.train([[0, 1], [2, 0], [0, 3], [9, 0]], method="tie+pde", init=codebook)
    # D = 1. Codewords 1 and 2 are at spacing 4, on the threshold; codeword 2 ties, and loses.
    assert [(d.fate, d.components, d.value) for d in run.decisions(0, 0)] == [
        ("start", 2, 1),
        ("cut_pde", 1, 4),
        ("farther", 2, 1),
        ("cut_tie", 0, 81),
    ]
    assert sum((d.ops("exact") for d in run.decisions(0, 0)), Ops()) == Ops(5, 7, 6)
    assert sum((d.ops("paper") for d in run.decisions(0, 0)), Ops()) == Ops(5, 4, 6)


def test_full_search_and_the_table_follow_the_papers_formulas():
    for p in vqviz.train(np.random.RandomState(0).rand(50, 3), 8, "full").passes:
        assert p.ops() == p.ops("paper") == Ops(50 * p.size * 3, 50 * p.size * 5, 50 * (p.size - 1))
    assert table_ops(256, 16, "paper") == Ops(522_240, 1_011_840, 8_290_560)
    assert table_ops(5, 1, "exact").comparisons == 5 * 5  # merging four entries takes five


def test_kim_kang_costs_changing_vectors_times_changing_codewords():
    run = vqviz.train(np.random.RandomState(3).normal(size=(900, 3)), 24, "kim-kang", tolerance=0)
    checked = [(a, b) for a, b in zip(run.passes, run.passes[1:], strict=False) if b.phase == "lbg"]
    assert any(p.fixed.any() for _, p in checked)
    for before, p in checked:
        assert (
            p.ops("paper").multiplications == (~p.fixed)[before.labels].sum() * (~p.fixed).sum() * 3
        )


def test_a_probe_on_a_vector_gets_that_vectors_search():
    run = vqviz.train(np.random.RandomState(0).rand(200, 2), 8)
    for index in range(len(run.passes)):
        assert run.probe(index, run.vectors[7]).decisions(0) == run.decisions(index, 7)


@pytest.mark.parametrize(
    "vectors", [cloud(300, 3), np.random.RandomState(0).randint(0, 9, (300, 2))]
)
def test_the_fixed_rule_counts_as_the_oracle_does(vectors):
    run = vqviz.train(vectors, 14, "fixed", "first", tolerance=0)
    assert sum(p.fates()["cut_fixed"] for p in run.passes) > 1000
    for last, p in zip(run.passes, run.passes[1:], strict=False):
        count = oracle.fixed_rule_distances(run.vectors, last.codebook, last.labels, p.codebook)
        tests = 300 if p.fixed.any() else 0  # "no farther than before?"
        size, dimension = p.codebook.shape
        paper = Ops(count * dimension, count * (2 * dimension - 1), count - 300 + tests)
        assert p.distances == count
        assert (p.ops("paper"), p.ops()) == (paper, paper + Ops(comparisons=size * dimension))
