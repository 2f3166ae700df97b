import random
import re
from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from tests import oracle
from vqviz.homework.follow_through import mark_trace
from vqviz.homework.pruning import draw_questions
from vqviz.homework.trace import draw_trace
from vqviz.homework.typed import as_number


def by_hand(trace, slips=None):
    """A student who works each box from their earlier ones, and puts `slips` in some."""
    boxes, words = {}, np.array(trace.codewords)

    def write(box, value):
        value = (slips or {}).get(box, value)
        listed = isinstance(value, list)
        boxes[box] = (", ".join(map(str, sorted(value))) or "none") if listed else str(value)
        return value

    table = np.zeros((4, 4))
    for j, k in combinations(range(4), 2):
        table[j, k] = table[k, j] = write(f"spacing-{j}-{k}", sum((words[j] - words[k]) ** 2))
    cells, totals = {}, np.zeros(3)
    for name, vector in trace.vectors.items():
        old = trace.cells[name]
        best = write(f"own-{name}", sum((words[old] - vector) ** 2)), old
        limit = write(f"threshold-{name}", 4 * best[0])
        row = [k for k in np.argsort(table[old], kind="stable").tolist() if k != old]
        survivors = write(f"survivors-{name}", [k for k in row if table[old, k] <= limit])
        cut = []
        for k in survivors:
            x, y = (words[k] - vector) ** 2
            if (x, k) > best:
                cut.append(k)
            best = min(best, (x + y, k))
        write(f"cut-{name}", cut)
        cells[name] = write(f"cell-{name}", best[1])
        work = write(f"work-{name}", 2 + 2 * len(survivors) - len(cut))
        tests = min(3, len(survivors) + 1)
        totals += work, 2 * work - 1 - len(survivors), work - 2 + tests
    for k in range(4):
        members = [vector for name, vector in trace.vectors.items() if cells[name] == k]
        x, y = np.mean(members or [words[k]], axis=0).round(2)
        stays = (write(f"x-{k}", x), write(f"y-{k}", y)) == tuple(words[k])
        write(f"fixed-{k}", "yes" if stays else "no")
    for op, searches, table_ops, full in zip(
        ("mult", "add", "comp"), totals, (12, 18, 12), (64, 96, 24), strict=True
    ):
        write(f"together-{op}", write(f"searches-{op}", searches) + write(f"table-{op}", table_ops))
        write(f"full-{op}", full)
    return boxes


@pytest.mark.parametrize("seed", range(20))
def test_the_key_matches_the_oracle(seed):
    trace = draw_trace(random.Random(seed))
    key, totals = trace.key, np.zeros(3)
    assert not (np.array(trace.codewords) % 0.5).any()
    for name, vector in trace.vectors.items():
        winner, sums, ops = oracle.search_by_hand(vector, trace.cells[name], trace.codewords)
        assert (key[f"cell-{name}"], key[f"work-{name}"]) == (str(winner), str(ops[0]))
        assert key[f"survivors-{name}"] == (", ".join(map(str, sorted(sums))) or "none")
        assert all(f"to {k}: {float(total):g}" in trace.sums[name] for k, total in sums.items())
        totals += ops
    assert [int(key[f"searches-{op}"]) for op in ("mult", "add", "comp")] == totals.tolist()
    assert Counter(mark_trace(trace, by_hand(trace)).values()) == {"right": 78}


@pytest.mark.parametrize("seed", range(4))
def test_a_slip_that_is_carried_on_costs_once(seed):
    trace, carried = draw_trace(random.Random(seed)), 0
    for box, answer in trace.key.items():
        if box.startswith(("cut", "fixed")):
            continue
        if box.startswith("survivors"):
            slip = [(trace.cells[box[-1]] + 1) % 4] if answer == "none" else []
        elif box.startswith("cell"):
            slip = (int(answer) + 1) % 4
        else:
            slip = float(answer) * 3 + 1
        outcomes = mark_trace(trace, by_hand(trace, {box: slip}))
        assert [each for each in outcomes if outcomes[each] in ("wrong", "blank")] == [box]
        carried += Counter(outcomes.values())["carried"]
    assert carried > 100


def test_filling_in_without_working_earns_little():
    trace = draw_trace(random.Random(1))
    lazy = by_hand(trace, {f"own-{name}": 0 for name in trace.vectors})
    assert "carried" not in [mark_trace(trace, lazy)[f"threshold-{name}"] for name in "abcdefgh"]
    assert set(mark_trace(trace, {}).values()) == {"blank"}
    assert set(mark_trace(trace, dict.fromkeys(trace.key, "?")).values()) == {"wrong"}


@pytest.mark.parametrize("text", ["2,5", "2.50", "5/2", " 2 1/2", "2½", "= 10 / 4", "２．５"])
def test_one_answer_typed_in_many_ways(text):
    assert as_number(text) == 2.5


@pytest.mark.parametrize("text", ["", "2 5", "2.5.1", "1/0", "nan", "9" * 400, "2 or 3"])
def test_what_is_no_number(text):
    assert as_number(text) is None


@pytest.mark.parametrize("seed", range(30))
def test_pruning_answers_follow_from_the_printed_numbers(seed):
    questions = draw_questions(random.Random(seed))
    tie, safe, pde, fixed = ([*map(int, re.findall(r"\d+", q.text))] for q in questions)
    sums = np.cumsum(np.subtract(pde[:8], pde[9:]) ** 2)
    assert pde[8] not in sums  # a tie would depend on the index
    size, count, before, now = fixed
    assert [q.answer for q in questions] == [
        sum(spacing <= 4 * tie[0] for spacing in tie[1:]),
        safe[0] / 4,
        np.argmax(sums > pde[8]) + 1,
        size - 1 if now > before else size - 1 - count,
    ]
