import numpy as np
import pytest

import vqviz
from tests import oracle
from tests.lbg.cases import assert_same_passes, awkward, cloud
from vqviz.lbg.starts import STARTS


def test_a_jump_worked_by_hand():
    # Two codewords share the pair on the left, and one is stretched over both pairs on the right.
    run = vqviz.train([0, 2, 100, 102, 120, 122], init=[0, 2, 111], escape=True)
    (escape,) = run.escapes
    (jump,) = escape.jumps
    assert (jump.codeword, jump.cell) == (0, 2)
    assert jump.position in ((101,), (121,))
    assert [6 * jump.worth, 6 * jump.cell_distortion, 6 * jump.gain] == pytest.approx([4, 404, 400])
    assert (6 * escape.before, 6 * escape.after) == pytest.approx((404, 6))
    assert sorted(run.codebook.ravel()) == [1, 101, 121]


@pytest.mark.parametrize("seed", range(28))
def test_an_escape_goes_on_from_the_plain_run_and_is_never_worse(seed):
    vectors, size, init = awkward(seed)
    options = [{}, {"tolerance": 0}, {"tolerance": 0.05}, {"max_iterations": 2}][seed % 4]
    plain = vqviz.train(vectors, size, init=init, **options)
    run = vqviz.train(vectors, size, init=init, escape=True, **options)
    assert_same_passes(
        run, vqviz.train(vectors, size, "tie+pde+fixed", init, escape=True, **options)
    )
    for ours, theirs in zip(run.passes, plain.passes, strict=False):
        assert np.array_equal(ours.codebook, theirs.codebook)
    steps = [plain.distortion, *(escape.after for escape in run.escapes)]
    assert [escape.before for escape in run.escapes] == steps[:-1]
    assert all(np.diff(steps) < 0)
    assert run.distortion == steps[-1]
    assert np.array_equal(run.labels, oracle.labels(run.vectors, run.codebook))
    numbers = [p.iteration for p in run.passes if p.phase == "lbg"]
    assert numbers == list(range(1, run.iterations + 1))


def test_the_numbers_of_each_jump_are_true():
    run = vqviz.train(cloud(900, 3) ** 3, 24, init="first", escape=True)
    assert max(len(escape.jumps) for escape in run.escapes) > 1
    for last, p in zip(run.passes, run.passes[1:], strict=False):
        if not p.escape:
            continue
        table = oracle.distances(run.vectors, last.codebook)
        for jump in p.escape.jumps:
            without = np.delete(table, jump.codeword, axis=1).min(axis=1).mean()
            assert jump.worth == pytest.approx(without - last.distortion)
            in_cell = table[last.labels == jump.cell, jump.cell].sum() / 900
            assert 0 < jump.gain <= jump.cell_distortion == pytest.approx(in_cell)
            assert tuple(p.codebook[jump.codeword]) == jump.position
        moved = (p.codebook != last.codebook).any(axis=1)
        assert set(np.flatnonzero(moved)) == {jump.codeword for jump in p.escape.jumps}
        assert np.array_equal(p.fixed, ~moved)


@pytest.mark.parametrize("options", [{"method": "tie+kim-kang"}, {"tie_factor": 2}])
def test_an_approximate_run_escapes_by_exact_passes(options):
    plain = vqviz.train(cloud(600) ** 3, 20, **options)
    run = vqviz.train(cloud(600) ** 3, 20, escape=True, **options)
    assert run.distortion < plain.distortion
    for p in run.passes[len(plain.passes) :]:
        assert np.array_equal(p.labels, oracle.labels(run.vectors, p.codebook))


@pytest.mark.parametrize(
    ("vectors", "options"),
    [
        (cloud(50), {"size": 1}),
        ([0, 1, 10, 11], {"size": 2}),
        ([0, 1, 2], {"init": [0, 1, 2]}),
        ([0, 0, 1], {"size": 5}),
        (cloud(50), {"size": 5, "init": "first", "max_iterations": 0}),
    ],
)
def test_with_nothing_to_gain_nothing_is_added(vectors, options):
    assert_same_passes(
        vqviz.train(vectors, escape=True, **options), vqviz.train(vectors, **options)
    )


@pytest.mark.parametrize("name", ["s1", "s2", "s3", "s4", "a3", "unbalance"])
def test_every_start_finds_all_the_true_clusters(reference, name):
    vectors, truth = (np.loadtxt(reference / f"clusters/franti/{name}{n}.txt") for n in ("", "-gt"))
    for init in STARTS:
        found = vqviz.train(vectors, len(truth), init=init, escape=True).codebook
        assert len(set(oracle.labels(found, truth))) == len(truth), init
        assert len(set(oracle.labels(truth, found))) == len(truth), init
