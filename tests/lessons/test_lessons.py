import re

import numpy as np
import pytest

from tests.examples import experiment_of
from vqviz.lessons import text
from vqviz.lessons.facts import facts
from vqviz.lessons.questions import pose

LESSONS = text.read_course()
SCREENS = {
    f"{name}-{k}": s for name, lesson in LESSONS.items() for k, s in enumerate(lesson.screens, 1)
}


def numbers_of(name):
    screen = SCREENS[name]
    found = facts(experiment_of(screen.link.settings), screen.link.position)
    return {
        key: float(value.replace(",", ""))
        for key, value in found.items()
        if re.fullmatch(r"[\d.,]+", value)
    }


@pytest.mark.parametrize("name", SCREENS)
def test_every_screen_fills_in_and_every_seed_has_a_question(name):
    screen = SCREENS[name]
    experiment = experiment_of(screen.link.settings)
    assert "{{" not in screen.filled(facts(experiment, screen.link.position))
    if screen.ask:
        assert pose(screen.ask.text, experiment.counted())


def test_the_runs_bear_out_what_the_prose_claims():
    poor, costly, failing = map(numbers_of, ("starts-1", "savings-3", "fixed-3"))
    assert poor["distortion"] > poor["other_distortion"]
    assert costly["exact_comp"] > costly["full_comp"]
    assert failing["distortion"] > failing["other_distortion"]
    assert numbers_of("photograph-1")["rate"] == 0.5
    assert experiment_of(SCREENS["starts-3"].link.settings).run.passes[0].update.reseeds
    broken, right = experiment_of(SCREENS["tie-4"].link.settings).runs
    shown = SCREENS["tie-4"].link.position["pass"]
    assert np.array_equal(broken.passes[shown].codebook, right.passes[shown].codebook)
    assert (broken.passes[shown].labels != right.passes[shown].labels).any()
