import numpy as np
import pytest

import vqviz
from tests.examples import experiment_of
from vqviz.experiment.settings import Settings
from vqviz.lbg.rules import FATES
from vqviz.player import answers

OPENING = 9  # the pass that the default data opens on


@pytest.fixture(scope="module")
def ask():
    experiment = experiment_of(Settings())

    def question(kind, rules, **more):
        return answers.answer(
            experiment, {"kind": kind, "run": 0, "rules": rules, "pass": OPENING} | more
        )

    return question


@pytest.mark.parametrize(
    ("rules", "begun"), [("full", 9600), ("tie", 980), ("tie+pde", 980), ("tie+pde+fixed", 889)]
)
def test_the_counter_the_lines_and_the_race_agree_with_a_real_run(ask, rules, begun):
    run = vqviz.train(vqviz.example("blobs"), 16, rules)
    cost, lines = ask("cost", rules), ask("lines", rules)
    assert cost["counter"] == f"{begun:,} of 9,600 distances"
    assert np.array([fate.begun for fate in FATES.values()])[lines["fates"]].sum() == begun
    assert ask("work", rules)["work"].sum() + cost["overhead"] == cost["multiplications"]
    assert cost["multiplications"] == run.passes[OPENING].ops().multiplications
    grid = ask("grid", rules)
    assert (np.diff(run.passes[OPENING].labels[grid["vectors"]]) >= 0).all()
    for row in (0, 301, 599):
        fates = {d.codeword: d.fate for d in run.decisions(OPENING, grid["vectors"][row])}
        assert [list(FATES)[fate] for fate in grid["fates"][row]] == [fates[k] for k in range(16)]


def test_a_rule_is_credited_only_with_what_it_adds(ask):
    assert ask("credit", "tie+pde+fixed")["fixed"] == "Beyond the others, it spares 91 distances."
    assert ask("credit", "tie") == {"tie": "It spares 8,620 distances."}
    assert ask("credit", "full") == {}


def test_too_many_lines_are_sampled_but_the_counter_is_exact(ask, monkeypatch):
    monkeypatch.setattr(answers, "MOST_LINES", 1000)
    lines = ask("lines", "full")
    assert (lines["every"], lines["fates"].shape) == (10, (60, 16))
    assert ask("cost", "full")["distances"] == 9600


def test_a_search_is_rounded_no_further_than_its_comparisons_allow():
    points = (0.0, 0.0, 1.0, 0.0, -1.000001, 0.0)
    settings = Settings().changed(data="drawn", points=points, start="placed", codewords=points[2:])
    question = {"kind": "search", "run": 0, "rules": "full", "pass": 0, "vector": 0}
    log = answers.answer(experiment_of(settings), question)["log"]
    assert (log["value"][1], log["bound"][1], log["digits"][1]) == (1.000002, 1, 7)
