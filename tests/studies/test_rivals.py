import numpy as np
import pytest

from tests import oracle
from tests.examples import experiment_of
from vqviz.charts.rivals import quality_against_work
from vqviz.experiment.settings import DEFAULTS
from vqviz.signals.images import photo, read_image
from vqviz.signals.toys import toy
from vqviz.studies.rivals import RIVALS, gain, scalar, tree, two_stage

BOX = (-10, -10, 160, 110)


def least_scalar_distortions(values, most):
    """Exact, by dynamic programming over the sorted values: for 1, 2, … `most` levels."""
    values, count = np.sort(values), len(values)
    cost = np.full((count + 1, count + 1), np.inf)
    for first in range(count):
        rest = values[first:]
        lengths = np.arange(1, len(rest) + 1)
        cost[first, first + 1 :] = np.cumsum(rest**2) - np.cumsum(rest) ** 2 / lengths
    best = [cost[0]]
    for _ in range(most - 1):
        best.append((best[-1][:, None] + cost).min(axis=0))
    return [row[count] / count for row in best]


def leaf_of(cell, point):
    while cell.parts:
        cell = min(cell.parts, key=lambda part: ((part.codeword - point) ** 2).sum())
    return tuple(cell.codeword)


@pytest.mark.parametrize("name", ["pairs", "correlated", "blobs"])
def test_the_scalar_quantiser_is_within_a_tenth_of_a_decibel_of_the_exact_optimum(name):
    vectors = toy(name)
    x, y = (least_scalar_distortions(component, 16) for component in vectors.T)
    least = min(x[levels - 1] + y[16 // levels - 1] for levels in range(1, 17))
    assert -1e-9 <= gain(least, scalar(vectors, 16).distortion) < 0.1


def test_a_grid_wastes_the_corners_of_a_diagonal():
    rival = scalar([[0, 0], [2, 2], [10, 10], [12, 12]], 4)
    assert rival.codebook.tolist() == [[1, 1], [1, 11], [11, 1], [11, 11]]
    assert (rival.wasted.tolist(), rival.distortion, rival.multiplications) == ([1, 2], 2, 0)
    segments, _ = rival.borders((0, 0, 12, 12))
    assert segments.tolist() == [[6, 0, 6, 12], [6, 6, 0, 6], [12, 6, 6, 6]]


@pytest.mark.parametrize("make", RIVALS.values())
def test_a_rival_against_a_walk_by_hand(make):
    vectors = toy("blobs", 200)
    rival = make(vectors, 16)
    assert [tuple(c) for c in rival.codebook[rival.labels]] == [
        leaf_of(rival.root, vector) for vector in vectors
    ]
    distances = oracle.distances(vectors, rival.codebook)
    assert rival.distortion == pytest.approx(distances[range(200), rival.labels].mean())
    assert rival.astray.tolist() == np.flatnonzero(distances.argmin(1) != rival.labels).tolist()


@pytest.mark.parametrize("make", RIVALS.values())
def test_borders_lie_between_cells_and_nowhere_else(make):
    rival = make(toy("blobs"), 12)
    segments, _ = rival.borders(BOX)
    starts, ends = segments[:, :2], segments[:, 2:]

    def side(a, b, point):
        along, across = (b - a).T, (point - a).T
        return np.sign(along[0] * across[1] - along[1] * across[0])

    rng = np.random.RandomState(0)
    for a in rng.uniform((5, 5), (145, 95), (400, 2)):
        b = a + rng.uniform(-12, 12, 2)
        crosses = (side(starts, ends, a) != side(starts, ends, b)) & (
            side(a, b, starts) != side(a, b, ends)
        )
        assert crosses.any() == (leaf_of(rival.root, a) != leaf_of(rival.root, b))


def test_what_the_searches_cost():
    vectors = np.random.RandomState(0).normal(size=(2000, 5))
    assert tree(vectors, 32).multiplications == 5 * 2 * 5  # five levels of two distances
    assert two_stage(vectors, 32).multiplications == (8 + 4) * 5
    assert np.bincount(tree(toy("blobs"), 8).borders(BOX)[1]).tolist() == [1, 2, 4]


@pytest.mark.parametrize("make", RIVALS.values())
@pytest.mark.parametrize("size", [1, 2, 7, 64])
def test_any_size_on_few_or_equal_vectors(make, size):
    for vectors in (toy("three"), np.ones((5, 2))):
        rival = make(vectors, size)
        assert len(rival.codebook) <= size
        assert np.isfinite(rival.borders(BOX)[0]).all()
    assert gain(0, rival.distortion) == 0


def test_the_sets_that_show_why_vectors_win():
    for correlation in (-0.5, 0, 0.9):
        points = toy("correlated", 20_000, correlation=correlation)
        assert np.corrcoef(points.T)[0, 1] == pytest.approx(correlation, abs=0.02)
        assert points.std(axis=0) == pytest.approx([15, 15], rel=0.02)
    pixels = read_image(photo("camera"))
    for left, right in toy("pairs", 20):
        assert ((pixels[:, :-1] == left) & (pixels[:, 1:] == right)).any()


def test_the_chart_of_quality_against_work():
    experiment = experiment_of(DEFAULTS["image"].changed(data="text", size=32))
    chart = quality_against_work(experiment)
    work, psnr = ({trace["name"]: trace[axis][0] for trace in chart.traces} for axis in "xy")
    errors = experiment.run.vectors - experiment.run.codebook[experiment.run.labels]
    assert psnr["Full search"] == pytest.approx(10 * np.log10(255**2 / np.mean(errors**2)))
    assert psnr["Full search"] == psnr["Exact rules, in training"] > psnr["Tree"]
    assert work["Full search"] == 32 * 16
    assert work["Full search"] > work["TIE + PDE, on new vectors"] > work["Tree"]
    with pytest.raises(ValueError, match="at least 2 codewords"):
        quality_against_work(experiment_of(DEFAULTS["points"].changed(size=1)))
