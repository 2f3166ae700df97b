from dataclasses import astuple

import numpy as np
import pytest

import vqviz
from vqviz.lbg.record.repeated_tie import repeat_tie
from vqviz.signals.toys import THREE, THREE_START, toy
from vqviz.studies import kim_kang
from vqviz.studies.chen_hsieh import Reproduction
from vqviz.studies.compare import METHODS, Comparison, Verdict


@pytest.fixture(scope="module")
def lena(reference):
    return Reproduction(vqviz.read_image(reference / "images/lena512.bmp"))


@pytest.mark.parametrize(
    ("table", "columns", "allowance"),
    [
        ("table_4b", 3, 0.03),
        ("table_1", 2, 0.07),
        ("table_3", 3, 0.02),
        ("table_4a", 3, 0.04),
        ("table_5", 3, 0.03),
    ],
)
def test_chen_and_hsieh_reproduce(lena, table, columns, allowance):
    for _, ours, published in getattr(lena, table)().rows:
        assert ours[:columns] == pytest.approx(published[:columns], rel=allowance)


def test_the_first_tie_cuts_242_of_255(lena):
    assert lena.table_2().rows[0][1][0] == pytest.approx(242, abs=1)


def test_tie_applied_once_counts_as_the_search_does():
    vectors = np.random.RandomState(0).randint(0, 30, (500, 4))
    run = vqviz.train(vectors, 32, "tie+pde")
    once, twice = repeat_tie(run, 7, 2)
    assert once.with_pde == run.passes[7].ops("paper")
    assert once.without_pde == run.passes[7].explain("tie").ops("paper")
    assert once.cut_by_last == run.passes[7].fates()["cut_tie"]
    assert (
        once.without_pde.multiplications - twice.without_pde.multiplications
        == 4 * twice.cut_by_last
        > 0
    )


@pytest.mark.parametrize("init", ["split", "random"])
def test_a_comparison_adds_up(init):
    vectors = toy("ring", 400)
    comparison = Comparison(vectors, {"size": 12, "init": init}, None)
    for method in METHODS:
        outcome, run = comparison.outcome(method), vqviz.train(vectors, 12, method, init)
        for way in ("exact", "paper"):
            assert np.array_equal(
                outcome.total(way), np.sum([astuple(p.ops(way)) for p in run.training], axis=0)
            )
        assert outcome.verdict == Verdict() or method == "kim-kang"


def test_the_verdict_on_the_three_points():
    outcome = Comparison(np.array(THREE), {"init": THREE_START}, None).outcome("kim-kang")
    assert astuple(outcome.verdict) == (1, 1, 0, pytest.approx(25 / 4.5 - 1))
    table = kim_kang.table_1(outcome, 2)
    assert table["ΔT·ΔC·K"] == table["Multiplications counted"] == [12, 2]


def test_full_search_is_really_run_for_its_verdict_and_its_clock():
    comparison, rules = Comparison(toy("ring", 400), {"size": 12}, None), set()
    outcome = comparison.outcome("full", lambda p: rules.add(p.rules.method))
    assert (rules, outcome.verdict) == ({"full"}, Verdict())
    assert np.array_equal(outcome.total("exact"), comparison.baseline().total("exact"))
    assert outcome.seconds > comparison.baseline().seconds == 0
