import json

import numpy as np
import pytest

import vqviz
from tests import oracle
from vqviz.experiment.settings import MAX_SEED
from vqviz.lessons.questions import TOPICS, pose, questions
from vqviz.signals.toys import toy


@pytest.fixture(scope="module")
def twelve():
    return vqviz.train(toy("twelve"), 4, "full", delta=1)


@pytest.fixture(scope="module")
def runs():
    flat = vqviz.train(toy("uniform", 200), 8, "tie+pde")
    deep = vqviz.train(np.random.RandomState(0).normal(size=(100, 8)), 8, "pde")
    return dict.fromkeys(TOPICS, flat) | {"pde": deep}


@pytest.mark.parametrize("topic", ["split", "nearest", "centroid"])
def test_no_question_comes_again_until_all_are_used(twelve, topic):
    count = len(list(questions(topic, twelve)))
    posed = [json.dumps(pose(topic, twelve, k).public()) for k in range(count + 2)]
    assert len(set(posed[:count])) == count > 3
    assert posed[count:] == posed[:2]
    assert pose(topic, twelve, MAX_SEED + 1) == pose(topic, twelve, (MAX_SEED + 1) % count)


@pytest.mark.parametrize("topic", TOPICS)
def test_a_question_is_plain_data_with_a_reason_for_every_option(runs, topic):
    sent = pose(topic, runs[topic], 3).public()
    assert json.loads(json.dumps(sent, allow_nan=False)) == sent
    assert sent["working"]
    assert list(sent["reasons"]) == [str(option) for option in sent["options"]]
    if sent["kind"] == "point":
        assert sent["tolerance"] > 0
    else:
        assert set() < set(sent["solution"]) < set(sent["options"])


def test_the_splits_of_twelve_points_by_hand(twelve):
    first = [q for q in questions("split", twelve) if q.revealed_at["pass"] == 0]
    assert sorted(q.solution for q in first) == [[5.75, 5], [7.75, 7]]


def test_tie_s_survivors_and_the_inequality_that_a_wrong_answer_missed(runs):
    run = runs["tie"]
    for question in (pose("tie", run, variant) for variant in range(5)):
        codebook = run.passes[question.asked_at["pass"]].codebook
        spacings = oracle.distances(codebook, codebook)[question.codeword]
        own = oracle.distances(run.vectors, codebook)[question.vector, question.codeword]
        assert question.solution == [k for k in question.options if spacings[k] <= 4 * own]
        far = int(spacings.argmax())
        assert f"is cut: spacing {spacings[far]:,.0f} > 4·D" in question.reasons[far]


def test_pde_s_answer_follows_from_the_table_that_the_student_sees(runs):
    for question in (pose("pde", runs["pde"], variant) for variant in range(5)):
        best = float(question.prompt.split(" is ")[1].split(". ")[0])
        sums = np.cumsum([float(row[-1]) for row in question.table[1:]])
        assert question.solution == [1 + np.argmax(sums > best)]


def test_the_fixed_codewords_are_those_that_the_table_does_not_name(runs):
    for question in questions("fixed", runs["fixed"]):
        touched = {int(cell) for row in question.table[1:] for cell in row[1:]}
        assert set(question.solution) == set(question.options) - touched


def test_a_run_without_a_question_says_so(twelve):
    with pytest.raises(ValueError, match="no good pde question"):
        pose("pde", twelve)
