import numpy as np
import pytest
from sklearn.cluster import KMeans

import vqviz
from tests import oracle
from tests.lbg.cases import EXACT, assert_same_passes, cloud
from vqviz.lbg.starts import STARTS


def oracle_case(seed):
    """Arguments for the oracle. Small whole numbers and far codewords make cells come up empty."""
    rng = np.random.RandomState(seed)
    vectors = rng.randint(-4, 5, (70, 2)).astype(float) if seed % 2 else cloud(70, 3, seed) ** 3
    size = rng.randint(2, 14)
    stopping = [{}, {"tolerance": 0.05}, {"tolerance": 0.02, "stop": "absolute"}, {"most": 2}]
    starts = [{}, {"refine": True}, {"start": rng.normal(size=(size, vectors.shape[1])) * 30}]
    return vectors, size, stopping[seed // 2 % 4] | starts[seed % 3]


def test_whole_runs_are_the_oracles():
    reasons, reseeds = set(), 0
    for seed in range(48):
        vectors, size, how = oracle_case(seed)
        passes, reason = oracle.train(vectors, size, **how)
        init, most = how.pop("start", "split"), how.pop("most", 200)
        for method in ("fast", "tie+pde+fixed"):
            run = vqviz.train(vectors, size, method, init, 1, most, **{"tolerance": 0} | how)
            assert run.stop_reason == reason, seed
            for p, (phase, codebook, labels) in zip(run.passes, passes, strict=True):
                assert (p.phase, p.labels.tolist()) == (phase, labels.tolist()), seed
                assert np.allclose(p.codebook, codebook, rtol=1e-14, atol=1e-14), seed
        reasons.add(reason)
        reseeds += sum(len(p.update.reseeds) for p in run.passes if p.update)
    assert reasons == {"converged", "tolerance", "max_iterations"}
    assert reseeds > 48


@pytest.mark.parametrize("seed", range(5))
def test_lbg_from_a_given_start_is_scikit_learns_lloyd(seed):
    vectors = cloud(800, 3, seed)
    ours = vqviz.train(vectors, init=vectors[:12], tolerance=0, max_iterations=500)
    theirs = KMeans(12, init=vectors[:12], n_init=1, tol=0, max_iter=500, algorithm="lloyd").fit(
        vectors
    )
    assert np.array_equal(ours.labels, theirs.labels_)
    assert np.allclose(ours.codebook, theirs.cluster_centers_)
    assert ours.distortion == pytest.approx(theirs.inertia_ / 800)


def test_centroids_stay_exact_as_huge_vectors_come_and_go():
    vectors = cloud(400) ** 7
    for p in vqviz.train(vectors, 20, init="first", tolerance=0).passes:
        for k in np.unique(p.labels):
            assert p.update.codebook[k] == pytest.approx(
                oracle.centroid(vectors[p.labels == k]), rel=1e-14, abs=1e-25
            )


def test_twelve_points_worked_by_hand():
    from vqviz.signals.toys import TWELVE

    run = vqviz.train(TWELVE, 4, delta=1)
    assert run.passes[0].codebook.tolist() == [[7.75, 7], [5.75, 5]]
    assert run.codebook.tolist() == [[12, 10], [10, 3], [3, 9], [2, 2]]
    assert run.distortion == pytest.approx(22 / 12)
    assert (run.stop_reason, run.passes[-1].fixed.tolist()) == (
        "converged",
        [True, False, False, True],
    )


def test_the_three_points_where_kim_kang_fails():
    def ending(method, **more):
        return vqviz.train([0, 8, 11], method=method, init=[4, 16], **more)

    assert ending("kim-kang").codebook.ravel().tolist() == [4, 11]
    assert ending("kim-kang").labels.tolist() == [0, 1, 1]  # of an exact closing search
    assert not ending("kim-kang").exact
    assert ending("fixed").codebook.ravel().tolist() == [0, 9.5]
    # R = 16 and the moving codeword is at 49, so the guard acts once α passes 49/16.
    assert ending("kim-kang", alpha=3).codebook.ravel().tolist() == [4, 11]
    assert ending("kim-kang", alpha=3.1).codebook.ravel().tolist() == [0, 9.5]


def test_a_factor_under_four_sends_vectors_astray():
    run = vqviz.train(cloud(500), 16, "tie+fixed", tie_factor=3)
    assert any((p.labels != oracle.labels(run.vectors, p.codebook)).any() for p in run.passes)
    assert np.array_equal(run.labels, oracle.labels(run.vectors, run.codebook))


@pytest.mark.parametrize("method", [*EXACT, "kim-kang"])
class TestAwkwardVectors:
    @pytest.mark.parametrize("vectors", [[[2, 0], [0, 2]], [[-1], [1]]])
    def test_two_points_become_the_codewords(self, method, vectors):
        run = vqviz.train(vectors, 2, method)
        assert (sorted(run.codebook.tolist()), run.distortion) == (sorted(vectors), 0)

    def test_a_split_that_ties_every_point_is_reseeded(self, method):
        run = vqviz.train([[2, 0], [0, 2], [3, -1], [-1, 3]], 2, method)
        assert run.passes[0].update.reseeds
        assert set(run.labels) == {0, 1}

    def test_fewer_distinct_vectors_than_codewords(self, method):
        run = vqviz.train(np.tile([0.1, -0.0, 0.0, 0.7, 0.3], 30), 8, method)
        assert (len(run.codebook), run.distortion, len(run.passes)) == (4, 0, 1)
        assert "only 4 distinct" in run.message

    def test_an_empty_cell_is_reseeded(self, method):
        run = vqviz.train([0, 1, 2], method=method, init=[1, 100])
        assert [reseed.codeword for reseed in run.passes[0].update.reseeds] == [1]
        assert 3 * run.distortion == pytest.approx(0.5)

    def test_labels_belong_to_the_returned_codebook(self, method):
        run = vqviz.train(cloud(600), 20, method, max_iterations=2)
        errors = oracle.distances(run.vectors, run.codebook)
        assert (run.stop_reason, run.iterations, run.passes[-1].phase) == (
            "max_iterations",
            2,
            "encode",
        )
        assert np.array_equal(run.labels, errors.argmin(axis=1))
        assert run.distortion == pytest.approx(errors.min(axis=1).mean())


@pytest.mark.parametrize("init", STARTS)
@pytest.mark.parametrize(("count", "size"), [(10_000, 2000), (300, 6), (50, 1), (41, 40)])
def test_any_size_with_no_codeword_unused(init, count, size):
    run = vqviz.train(np.random.RandomState(0).rand(count, 2), size, "fast", init)
    assert len(run.codebook) == len(np.unique(run.labels)) == size


def test_the_last_round_splits_the_worst_cell():
    run = vqviz.train([0, 1, 100, 140], 3)
    assert sorted(run.codebook.ravel()) == [0.5, 100, 140]


@pytest.mark.parametrize(
    ("vectors", "options"),
    [(cloud(2000) ** 7, {"size": 100}), (np.arange(1000), {"init": np.arange(10)})],
)
def test_heavy_tails_and_a_slow_ramp(vectors, options):
    full = vqviz.train(vectors, method="full", **options)
    for method in EXACT:
        assert_same_passes(vqviz.train(vectors, method=method, **options), full)


@pytest.mark.parametrize("change", [lambda v: v + 1e8, lambda v: v * 1e-9])
def test_offset_and_scale_do_not_matter(change):
    vectors = cloud(400) + 8 * np.random.RandomState(1).randint(0, 3, (400, 2))
    assert np.array_equal(vqviz.train(change(vectors), 9).labels, vqviz.train(vectors, 9).labels)


@pytest.mark.parametrize("fill", [[1e30] * 3, [-3.4028235e38] * 9, [4e61, 6e52, 8e53, 6e36]])
def test_no_data_values_spoil_no_other_cell(fill):
    run = vqviz.train([0.1, 1.1, 2.1, 3.1, 4.1, 5.1, *fill], len(set(fill)) + 3, tolerance=0)
    assert run.stop_reason == "converged"
    assert run.codebook.tolist() == [
        oracle.centroid(run.vectors[run.labels == k]) for k in range(len(run.codebook))
    ]


def test_bytes_do_not_wrap_around():
    flat = np.full((5, 1), 1, np.uint8)
    assert vqviz.train(flat, init=np.array([[17]], np.uint8), max_iterations=0).distortion == 256


def test_the_stopping_rules():
    vectors = cloud(3000) * 100
    relative = vqviz.train(vectors, 16, tolerance=0.01)
    absolute = vqviz.train(vectors, 16, tolerance=0.01, stop="absolute")
    *_, a, b, c, _ = (p.distortion for p in relative.passes)
    assert (a - b) / a >= 0.01 > (b - c) / b
    assert relative.stop_reason == "tolerance"
    assert absolute.iterations > relative.iterations
    assert vqviz.train(vectors, 16, tolerance=0).passes[-1].update.unchanged.all()


def test_refine_iterates_at_every_size():
    sizes = {p.size for p in vqviz.train(cloud(300), 8, refine=True).passes if p.phase == "lbg"}
    assert sizes == {2, 4, 8}


@pytest.mark.parametrize(
    ("vectors", "options", "cause"),
    [
        ([[1, np.nan]], {}, "NaN"),
        ([[1, 2], [np.inf, 0]], {}, "row 1 holds infinity"),
        (np.zeros((0, 2)), {}, "no vectors"),
        ([[1, 2], [3]], {}, "one length"),
        (["a"], {}, "real numbers"),
        ([1j], {}, "real numbers"),
        ([1e200], {}, "extreme"),
        (np.zeros((2, 257)), {}, "256"),
        (np.broadcast_to(0.0, (10**10, 2)), {}, "5,000,000"),
        ([1, 2], {"size": 0}, "size"),
        ([1, 2], {"size": 4097}, "4,096"),
        ([1, 2], {"size": 2.5}, "whole number"),
        ([1, 2], {"method": "magic"}, "Unknown method"),
        ([1, 2], {"method": "fixed+kim-kang"}, "not both"),
        ([1, 2], {"init": "magic"}, "Unknown init"),
        ([1, 2], {"init": [[1, 2]]}, "dimension"),
        ([1, 2], {"delta": 0}, "delta"),
        ([1, 2], {"tolerance": np.nan}, "tolerance"),
    ],
)
def test_bad_input_names_its_cause(vectors, options, cause):
    with pytest.raises(ValueError, match=cause):
        vqviz.train(vectors, **options)


def test_changing_the_input_later_does_not_change_the_record():
    vectors = cloud(100)
    run = vqviz.train(vectors, 4)
    before = run.decisions(2, 0)
    vectors[:] = 0
    assert run.decisions(2, 0) == before


def test_step_10_is_on_the_record():
    run = vqviz.train(cloud(3000), 16, tolerance=0.01)
    *_, before, last, closing = run.passes
    drop = pytest.approx(1 - last.distortion / before.distortion)
    assert last.update.stop == ("tolerance", drop, 0.01, before.distortion)
    assert before.update.stop.reason == "moving"
    assert run.passes[0].update.stop is closing.update is None

    def reasons(**options):
        run = vqviz.train([0, 1, 2], init=[1, 100], **options)
        return [p.update.stop.reason for p in run.passes if p.update]

    assert reasons() == ["reseeded", "moving", "converged"]
    assert reasons(max_iterations=2) == ["reseeded", "max_iterations"]
