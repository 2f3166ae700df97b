import numpy as np
import pytest

from tests import oracle
from tests.examples import NOISE, ODD_IMAGE, experiment_of, shown_of, table
from vqviz.experiment.links import write_link
from vqviz.experiment.packing import pack, unpack
from vqviz.experiment.settings import DEFAULTS, Settings
from vqviz.player import timeline
from vqviz.player.trajectory import trajectory_of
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
        Settings().changed(versus="tree"),
        Settings().changed(data="pairs", versus="scalar"),
        Settings().changed(start="first", escape=True),
        Settings().changed(start="first", escape=True, versus="random"),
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
def test_any_run_makes_a_whole_trajectory(settings):
    shown = shown_of(settings)
    assert unpack(pack(shown))["count"] == len(shown["runs"][0]["passes"][0]["labels"])
    for step in shown["steps"]:
        assert step["sentence"].endswith(".")
        assert "nan" not in step["sentence"].split()
        for moment, each in zip(step["moments"], shown["runs"], strict=True):
            assert len(moment["fixed"]) == each["codebooks"][moment["codebook"]]["size"]
            if moment["partition"] is not None:
                assert (
                    each["passes"][moment["partition"]]["labels"].max()
                    < each["codebooks"][moment["painted"]]["size"]
                )


def test_every_corner_of_a_voronoi_cell_is_nearest_to_its_codeword():
    (each,) = shown_of(Settings().changed(data="spiral", size=23))["runs"]
    for this in each["passes"]:
        errors = oracle.distances(
            this["cells"]["corners"], each["codebooks"][this["codebook"]]["positions"]
        )
        owners = np.repeat(np.arange(errors.shape[1]), np.diff(this["cells"]["offsets"]))
        near = errors.min(axis=1) < 1e7  # the rest close the outer cells
        assert errors[np.arange(len(errors)), owners][near] == pytest.approx(
            errors.min(axis=1)[near]
        )


def test_a_projection_has_no_cells_and_says_what_it_is():
    shown = shown_of(DEFAULTS["speech"].changed(data="ru", size=8))
    assert "projection" in shown["plane"]["title"]
    assert all(this["cells"] is None for this in shown["runs"][0]["passes"])


def test_the_captioned_psnr_is_that_of_the_picture_drawn():
    experiment = experiment_of(ODD_IMAGE)
    run = experiment.run
    drawn = experiment.dataset.tiling.join(np.rint(run.codebook)[run.labels])
    psnr = 10 * np.log10(255**2 / ((drawn - NOISE.astype(float)) ** 2).mean())
    assert f"PSNR {psnr:.2f} dB" in shown_of(ODD_IMAGE)["steps"][-1]["moments"][0]["caption"]


def test_exact_rules_share_one_trajectory():
    full, pruned = (experiment_of(Settings().changed(rules=r)) for r in ("full", "tie+fixed"))
    assert full.trained == pruned.trained
    assert full.key != pruned.key
    assert pack(trajectory_of(full)) == pack(trajectory_of(pruned))


def test_methods_in_lockstep_really_run():
    runs = experiment_of(Settings().changed(rules="pde", versus="tie")).runs
    assert [run.options.method for run in runs] == ["pde", "tie"]


def test_runs_that_end_apart_are_not_said_to_agree():
    settings = Settings().with_data("three").changed(rules="kim-kang", versus="fixed")
    assert (
        "is 8.333 on the left and 1.5 on the right" in shown_of(settings)["steps"][-1]["sentence"]
    )


def test_codewords_stay_as_placed_when_they_outnumber_the_vectors():
    placed = (4.0, 0.0, 16.0, 0.0, 1.0, 1.0, 9.0, 2.0)
    shown = shown_of(Settings().with_data("three").changed(codewords=placed))
    assert tuple(shown["plane"]["starts"].ravel()) == placed


def test_an_escape_is_told_with_its_numbers():
    experiment = experiment_of(Settings().changed(start="first", escape=True))
    shown, escape = trajectory_of(experiment), experiment.run.escapes[0]
    step = next(step for step in shown["steps"] if step["phase"] == "escape")
    assert (shown["opening"]["pass"], shown["opening"]["phase"]) == (step["pass"], "escape")
    assert step["sentence"].startswith(f"Codeword {escape.jumps[0].codeword} saves only")
    assert f"{escape.before:.4g} will have fallen to {escape.after:.4g}" in step["sentence"]


def test_lockstep_marks_where_the_runs_part():
    steps = shown_of(Settings().with_data("three").changed(rules="kim-kang", versus="full"))[
        "steps"
    ]
    assert [(s["pass"], s["parted"].tolist()) for s in steps if s.get("parting")] == [(1, [1])]
    assert not any(s.get("parting") for s in shown_of(Settings().changed(versus="full"))["steps"])


def test_a_long_run_is_thinned_and_says_so(monkeypatch):
    monkeypatch.setattr(timeline, "MOST_BYTES", 1)
    shown = shown_of(Settings())
    passes = shown["runs"][0]["passes"]
    assert shown["remarks"] == [f"4 of {len(passes)} passes are shown"]
    assert all(passes[step["moments"][0]["partition"]] for step in shown["steps"][3:])
