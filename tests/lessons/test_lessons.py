"""The bundled course: every screen works, and its run bears out its text."""

from functools import cache

import numpy as np
import pytest

from tests import oracle
from vqviz.lessons.facts import facts
from vqviz.lessons.prepared import prepare, train_afresh
from vqviz.lessons.questions import questions
from vqviz.lessons.text import read_course

# Links that were released name these by their place.
RELEASED = {
    "photograph": ["Two pictures", "A block, its codeword", "Where the codebook"],
    "steps": ["One codeword", "Predict the split", "Predict the part", "Predict the cen", "Round"],
    "starts": ["A poor local optimum", "Make it worse", "An empty cell"],
    "tie": ["The circle", "Why 2d", "Vote", "Break it"],
    "pde": ["A sum", "Guess", "What it costs"],
    "fixed": ["Fixed and changing", "Which are fixed", "Where the published", "The repair"],
    "savings": ["Savings, with", "Beside their Table 4", "When it loses"],
    "quiz": ["TIE", "PDE", "Centroids", "Fixed codewords", "Homework"],
    "speech": ["Frames as vectors", "One frame", "Kim and Kang"],
}
experiment_of = cache(train_afresh)


def screens_of(site):
    course = read_course(site=site)
    return {f"{n}-{k}": s for n in course for k, s in enumerate(course[n].screens, 1)}


SCREENS, SITE_SCREENS = screens_of(site=False), screens_of(site=True)


def shown(name, case=0, screens=SCREENS, variant=0):
    return prepare(screens[name], case, variant, experiment_of)


def figure(name, fact, case=0, screens=SCREENS):
    screen = shown(name, case, screens)
    text = facts(screen.experiment, screen.place, {fact})[fact]
    return float(text.replace(",", "").replace("−", "-").removesuffix(" dB"))


def test_every_lesson_is_read_and_released_links_keep_their_subject():
    course = read_course()
    assert [lesson.problem for lesson in course.values()] == [""] * 12
    for name, titles in RELEASED.items():
        for k, title in enumerate(titles):
            assert course[name].screens[k].title.startswith(title)


@pytest.mark.parametrize("name", SCREENS)
def test_a_screen_fills_in_for_the_app_and_for_the_site(name):
    for screens in (SCREENS, SITE_SCREENS):
        for case in range(len(screens[name].cases)):
            assert "{{" not in shown(name, case, screens).markdown
    on_site = shown(name, screens=SITE_SCREENS)
    assert "](/" not in on_site.markdown
    assert "Drag" not in on_site.markdown
    if ask := SCREENS[name].ask:
        variants = questions(ask.text, shown(name).experiment.counted())
        assert len([next(variants) for _ in range(4)]) == 4


def test_no_pruning_shows_before_it_is_taught():
    names = list(SCREENS)
    for name in names[: names.index("vectors-6")]:
        screen = SCREENS[name]
        assert not screen.has_player or all(case.link.position["plain"] for case in screen.cases)


def test_the_photograph():
    assert figure("photograph-1", "rate") == 0.5
    assert figure("photograph-3", "mse") == pytest.approx(
        figure("photograph-3", "distortion") / 16, rel=1e-3
    )


def test_bad_starts_are_bad_and_escape_repairs_them():
    assert figure("starts-1", "distortion") > figure("starts-1", "other_distortion")
    assert shown("starts-3").experiment.run.passes[0].update.reseeds
    for case in SITE_SCREENS["starts-4"].cases:
        stuck = experiment_of(case.link.settings).run
        freed = experiment_of(case.link.settings.changed(escape=True)).run
        assert freed.distortion < 0.7 * stuck.distortion
    assert figure("escape-1", "distortion") == figure("escape-2", "unescaped")
    assert figure("escape-2", "distortion") < 0.8 * figure("escape-2", "unescaped")
    assert shown("escape-2").experiment.run.passes[shown("escape-2").place["pass"]].escape
    assert figure("escape-3", "psnr", case=1) > figure("escape-3", "psnr") + 0.2


def test_the_three_gains_of_vectors():
    assert figure("vectors-1", "wasted") > 1
    gains = [figure("vectors-2", "gain", case) for case in range(len(SCREENS["vectors-2"].cases))]
    assert gains == sorted(gains)
    assert 0 < figure("vectors-3", "gain") < gains[0]


def test_the_square_s_cells_are_mostly_hexagons_and_win_on_points_they_never_saw():
    experiment = shown("vectors-3").experiment
    codebook, grid = experiment.run.codebook, np.mgrid[0.25:100:0.5, 0.25:100:0.5].reshape(2, -1).T
    ours, theirs = (
        ((grid[:, None] - codewords) ** 2).sum(axis=2)
        for codewords in (codebook, experiment.rival.codebook)
    )
    assert ours.min(axis=1).mean() < theirs.min(axis=1).mean()
    cells = ours.argmin(axis=1).reshape(200, 200)
    touching = np.eye(len(codebook), dtype=bool)
    for a, b in ((cells[1:], cells[:-1]), (cells[:, 1:], cells[:, :-1])):
        touching[a, b] = touching[b, a] = True
    inner = np.setdiff1d(cells, [cells[0], cells[-1], cells[:, 0], cells[:, -1]])
    assert np.mean(touching[inner].sum(axis=1) - 1 == 6) > 0.5


def test_the_circle_s_numbers_against_the_oracle():
    screen = shown("tie-1")
    run, index, vector = screen.experiment.run, screen.place["pass"], screen.place["vector"]
    codebook, own = run.passes[index].codebook, run.passes[index - 1].labels[vector]
    error = oracle.distances(run.vectors[[vector]], codebook)[0, own]
    outside = (oracle.distances(codebook, codebook)[own] > 4 * error).sum()
    assert (figure("tie-1", "cut_tie"), figure("tie-1", "survivors")) == (outside, 15 - outside)
    assert figure("tie-1", "radius") == pytest.approx(2 * error**0.5, rel=1e-3)


def test_what_is_said_to_fail_does_fail():
    assert figure("savings-3", "pass_mult") > figure("savings-3", "pass_full_mult")
    assert figure("fixed-3", "distortion") > figure("fixed-3", "other_distortion")
    index = shown("tie-4").place["pass"]
    broken, right = (run.passes[index] for run in shown("tie-4").experiment.runs)
    assert np.array_equal(broken.codebook, right.codebook)
    assert (broken.labels != right.labels).any()


def test_the_rivals_chart_says_what_its_screen_does():
    (chart,) = shown("rivals-2").charts()
    work = {trace["name"]: trace["x"][0] for trace in chart.traces}
    assert min(work, key=work.get) == "Exact rules, in training"
    assert work["Two stages"] == 2 * 16 * 16 < work["TIE + PDE, on new vectors"] / 2
