import numpy as np
import pytest

from tests import oracle
from tests.examples import NOISE, ODD_IMAGE, experiment_of, table, tree_of
from vqviz.experiment.links import write_link
from vqviz.experiment.settings import DEFAULTS, Settings
from vqviz.exports import pictures
from vqviz.player import reel
from vqviz.signals.toys import TOYS


@pytest.mark.parametrize(
    "settings",
    [
        *(Settings().with_data(name) for name in TOYS),
        Settings().changed(size=1),
        Settings().changed(count=2),
        Settings().changed(size=5, refine=True, rules="tie+kim-kang", iterations=1),
        Settings().changed(start="placed", codewords=(1.0, 1.0) * 3 + (1e6, 0.0)),
        Settings().changed(delta=1e-100, size=4),
        Settings().changed(versus="kmeans++"),
        Settings().changed(data="drawn", points=(5.0, 5.0)),
        table("1\n2\n4\n9\n", size=2),
        table("1,1,1\n1,1,1\n"),
        table("1,2,3\n4,5,7\n0,0,1\n", size=2, standardise=True),
        ODD_IMAGE,
        ODD_IMAGE.changed(block="2x1", start="random"),
        DEFAULTS["speech"].changed(data="ru", size=8),
    ],
    ids=lambda settings: write_link(settings)[0][:60],
)
def test_any_run_makes_a_whole_film(settings):
    tree = tree_of(settings)
    for step in tree["steps"]:
        assert step["sentence"].endswith(".")
        assert "nan" not in step["sentence"].split()
        for look, each in zip(step["looks"], tree["reels"], strict=True):
            assert len(look["fixed"]) == each["books"][look["book"]]["size"]
            if look["labels"] is not None:
                assert (
                    each["frames"][look["labels"]]["labels"].max()
                    < each["books"][look["painted"]]["size"]
                )


def test_every_corner_of_a_voronoi_cell_is_nearest_to_its_codeword():
    (each,) = tree_of(Settings().changed(data="spiral", size=23))["reels"]
    for frame in each["frames"]:
        errors = oracle.distances(
            frame["cells"]["corners"], each["books"][frame["book"]]["positions"]
        )
        owners = np.repeat(np.arange(errors.shape[1]), np.diff(frame["cells"]["offsets"]))
        near = errors.min(axis=1) < 1e7  # the rest close the outer cells
        assert errors[np.arange(len(errors)), owners][near] == pytest.approx(
            errors.min(axis=1)[near]
        )


def test_a_projection_has_no_cells_and_says_what_it_is():
    tree = tree_of(DEFAULTS["speech"].changed(data="ru", size=8))
    assert "projection" in tree["plane"]["title"]
    assert all(frame["cells"] is None for frame in tree["reels"][0]["frames"])


def test_the_captioned_psnr_is_that_of_the_picture_drawn():
    experiment = experiment_of(ODD_IMAGE)
    drawn = pictures.reconstruction(experiment.dataset.tiling, experiment.run.passes[-1])
    psnr = 10 * np.log10(255**2 / ((drawn - NOISE.astype(float)) ** 2).mean())
    assert f"PSNR {psnr:.2f} dB" in tree_of(ODD_IMAGE)["steps"][-1]["looks"][0]["caption"]


def test_exact_rules_share_their_steps():
    steps = [
        [(s["pass"], s["phase"]) for s in tree_of(Settings().changed(rules=r))["steps"]]
        for r in ("full", "tie+fixed")
    ]
    assert steps[0] == steps[1]


def test_lockstep_marks_where_the_runs_part():
    steps = tree_of(Settings().with_data("three").changed(rules="kim-kang", versus="full"))["steps"]
    assert [(s["pass"], s["parted"].tolist()) for s in steps if s.get("parting")] == [(1, [1])]
    assert not any(s.get("parting") for s in tree_of(Settings().changed(versus="full"))["steps"])


def test_a_long_run_is_thinned_and_says_so(monkeypatch):
    monkeypatch.setattr(reel, "REEL_BYTES", 1)
    tree = tree_of(Settings())
    frames = tree["reels"][0]["frames"]
    assert tree["remarks"] == [f"4 of {len(frames)} passes are shown"]
    assert all(frames[step["looks"][0]["labels"]] for step in tree["steps"][3:])
