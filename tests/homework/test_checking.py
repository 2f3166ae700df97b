import io
import json
import random

import numpy as np
import pandas as pd
import pytest

import vqviz
from tests.homework import programs
from tests.homework.programs import Program, final, saved
from vqviz.cli import main
from vqviz.exports import csv_files
from vqviz.homework.checking.verdict import check
from vqviz.homework.data import SIZE, practice_vectors, revealing_vectors
from vqviz.signals.toys import toy

VECTORS, BLOBS, TWELVE = np.array(practice_vectors()), toy("blobs"), toy("twelve")
RIGHT = Program().run(VECTORS, SIZE)


def judged(text, vectors=VECTORS, size=SIZE):
    return check(vectors, text.encode(), size)


def rows(text):
    return text.replace(" / ", "\n")


@pytest.mark.parametrize("printer", programs.PRINTERS)
def test_no_right_program_is_accused(printer):
    rng = random.Random(printer)
    few = [divmod(place, 13) for place in rng.sample(range(1, 169), 12)]
    for vectors, size in ((revealing_vectors(rng), SIZE), (toy("unequal", 150), 6), (few, 4)):
        program = programs.any_right_program(rng)
        verdict = judged(programs.PRINTERS[printer](program.run(vectors, size)), vectors, size)
        assert verdict.right, (program, verdict.message)


@pytest.mark.parametrize("printer", programs.PRINTERS)
def test_a_wrong_program_is_named_however_it_prints(printer):
    verdict = judged(programs.PRINTERS[printer](Program(distance="city-block").run(VECTORS, SIZE)))
    assert not verdict.right
    assert "city-block" in verdict.message


@pytest.mark.parametrize("printer", ["csv", "labels", "every update"])
@pytest.mark.parametrize(
    ("mistake", "named"),
    [
        ({"centre": "median"}, "medians"),
        ({"centre": "floor"}, "floored"),
        ({"centre": "count + 1"}, "one more than the count"),
        ({"distance": "largest"}, "largest difference"),
        ({"distance": "short"}, "last component"),
        ({"most_iterations": 1}, "stops too soon"),
    ],
)
def test_each_mistake_is_named(mistake, named, printer):
    verdict = judged(programs.PRINTERS[printer](Program("add", **mistake).run(VECTORS, SIZE)))
    assert not verdict.right
    assert named in verdict.message


@pytest.mark.parametrize(("mistake", "named"), [("city-block", "city-block"), ("floor", "floored")])
def test_mistakes_on_the_opening_data(mistake, named):
    for seed in range(4):
        log = Program("random", **programs.MISTAKES[mistake]).run(BLOBS, 16, seed)
        assert named in judged(saved(final(log)), BLOBS, 16).message


def test_a_history_says_where_a_wrong_tie_factor_begins():
    log = Program("random", tie_factor=2).run(VECTORS, SIZE)
    message = judged(programs.HISTORIES["every step"](log)).message
    assert message.startswith("Codebook 3 of")
    assert "must be 4·D" in message
    assert judged(saved(np.vstack(programs.every(Program(tie_factor=4).run(VECTORS, 8))))).right


def test_one_altered_step_spoils_a_history_that_ends_well():
    books = [book.copy() for book in programs.updates(RIGHT)]
    books[-4][2, 1] += 0.3
    message = judged(saved(np.vstack(books))).message
    assert message.startswith(f"Codebook {len(books) - 3} of your {len(books)} does not follow")


def test_a_split_must_be_small():
    books = programs.every(Program("add", delta=6).run(VECTORS, SIZE))
    assert "not small perturbations" in judged(programs.titled(books, saved)).message


def test_a_history_may_skip_iterations():
    books = programs.every(Program("random").run(VECTORS, SIZE))
    assert judged(saved(np.vstack([*books[::3], books[-1]]), "%.6f")).right


def test_a_log_of_each_update_on_the_twelve_points():
    log = "9.1429,8 / 3.4,3.2 / 12,10 / 2,8 / 7.4,5.6 / 2,2 / 12,10 / 3,9 / 10,3 / 2,2"
    verdict = judged(rows(log), TWELVE, 4)
    assert verdict.right
    assert verdict.weak_data
    assert "cannot expose" in verdict.message
    assert not judged(saved(final(RIGHT))).weak_data


@pytest.mark.parametrize("printer", programs.PRINTERS)
def test_ties_among_six_points(printer):
    for vectors, program in (
        ([(5, 4), (7, 4), (7, 7), (5, 5), (6, 7), (1, 4)], Program("add", appends=True, delta=1)),
        ([(11, 2), (1, 5), (1, 7), (8, 5), (3, 6), (6, 9)], Program()),
    ):
        assert judged(programs.PRINTERS[printer](program.run(vectors, 4)), vectors, 4).right


@pytest.mark.parametrize(
    ("weights", "named"),
    [
        ([1, 3, 7, 13, 19, 22, 25, 33, 42, 50, 56, 61], "Tokhura"),
        (np.arange(1, 14) ** 2, "roughly"),
    ],
)
def test_weights_are_recognised(weights, named):
    cepstra, scale = vqviz.example("en")[:, : len(weights)], np.sqrt(weights)
    codebook = final(Program("random").run(cepstra * scale, 8)) / scale
    verdict = judged(saved(codebook), cepstra)
    assert not verdict.right
    assert "weights" in verdict.message
    assert named in verdict.message


def test_the_distortion_is_compared_with_ours():
    # The cells are {0, 2} and {10, 12}, so each point is 1 from its codeword.
    points = [0, 2, 10, 12]
    assert "is 1, the same as ours" in check(points, b"1\n11", 2).message
    assert "is 1, 50.0% lower than our 2" in check(points, b"1\n11", 2, ours=2).message


@pytest.mark.parametrize(
    "printed",
    [
        repr(programs.updates(RIGHT)),
        str([book.tolist() for book in programs.updates(RIGHT)]),
        "".join(f"Round {t} (12.5, 3)\n{saved(b)}" for t, b in enumerate(programs.updates(RIGHT))),
        "1 9.5 0.2\n2 8.5 0.1\n3 8.25 0.01\nCodebook\n" + saved(final(RIGHT)),
        "\n".join(f"x1={x:.3f} x2={y:.3f} x3={z:.3f}" for x, y, z in final(RIGHT)),
        "".join(pd.DataFrame(book).to_csv(index=False) for book in programs.updates(RIGHT)),
    ],
    ids=["arrays", "one line", "numbers in titles", "progress", "named", "appended"],
)
def test_logs_with_more_than_a_codebook_in_them(printed):
    assert judged(printed).right


def test_our_own_files_and_binary_ones():
    run = vqviz.train(BLOBS, 16, tolerance=0)
    np.save(file := io.BytesIO(), run.codebook)
    for result in (csv_files.trace_csv(run), csv_files.codebook_csv(run.codebook), file.getvalue()):
        assert check(BLOBS, result, 16).right


def test_long_rows_that_numpy_folds():
    blocks = vqviz.image_blocks(vqviz.example("text"), (4, 4))[:500]
    log = Program().run(blocks, 4)
    assert judged(programs.titled(programs.updates(log), str), blocks, 4).right
    assert judged(saved(final(log), "%.0f"), blocks, 4).right


def test_vectors_with_their_labels_in_any_order():
    table = pd.DataFrame(VECTORS, columns=list("xyz")).assign(cluster=RIGHT[-1][2])
    assert judged(table.to_csv()).right
    assert judged(table.sort_values("cluster").to_csv(index=False)).right
    assert not judged(table.assign(cluster=np.roll(RIGHT[-1][2], 1)).to_csv()).right


@pytest.mark.parametrize("vectors", [BLOBS / 10 + [5e5, 4e6], BLOBS / 1e5])
def test_any_scale(vectors):
    assert judged(saved(final(Program("random").run(vectors, 8)), "%.12g"), vectors).right
    assert not judged(saved(vectors[:8], "%.2f"), vectors).right


@pytest.mark.parametrize(
    ("result", "said"),
    [
        ("2,2 / nan,nan / 3,9 / 12,10", "NaN"),
        ("6.75,6 / 6.75,6 / 6.75,6 / 6.75,6", "copies"),
        ("6.75,6 / 100,0 / 0,100 / 100,100", "only 1 codeword of 4"),
        ("2,2 / 3,9 / 12,10", "3 rows of 2 numbers"),
        ("1.5 / 2.5", "2 rows of 1 number"),
        ("2,2 / 3,9 / 12,10 / 1e300,1e300", "infinite"),
    ],
)
def test_results_that_are_no_codebook(result, said):
    verdict = judged(rows(result), TWELVE, 4)
    assert not verdict.right
    assert said in verdict.message


def test_too_few_digits_are_mentioned():
    assert "print more digits" in judged(saved(final(RIGHT), "%.0f")).message


@pytest.mark.parametrize(
    ("result", "cause"),
    [("no idea", "no numbers"), (str(np.zeros(2000, int)), "shortened"), ("\1\2", "plain text")],
)
def test_refusals(result, cause):
    with pytest.raises(ValueError, match=cause):
        judged(result)


def test_the_command(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(data, result, size):
        (tmp_path / "mine.txt").write_text(result)
        capsys.readouterr()
        assert main(["check", data, "mine.txt", "--size", str(size), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    assert [main(["test-data", "vectors.csv"]) for _ in range(2)] == [0, 1]
    assert run("vectors.csv", str(final(RIGHT)), SIZE)["right"] is True
    assert run("vectors.csv", str(VECTORS[:SIZE]), SIZE)["right"] is False
    (tmp_path / "twelve.csv").write_text(saved(TWELVE, "%d"))
    assert "vqviz test-data" in run("twelve.csv", rows("2,2 / 3,9 / 10,3 / 12,10"), 4)["message"]
    assert main(["check", "twelve.csv", "mine.txt", "--size", "0"]) == 1


@pytest.mark.parametrize("printer", ["every other update", "every fifth update", "first and last"])
def test_a_log_may_skip_iterations_whose_ties_went_another_way(printer):
    for seed in range(4):
        log = Program("random", last_tie_wins=True).run(VECTORS, SIZE, seed)
        assert judged(programs.PRINTERS[printer](log)).right


def test_one_slip_in_a_full_log_is_not_taken_for_skipping():
    books = [book.copy() for book in programs.updates(Program("random").run(VECTORS, SIZE))]
    books[-2][0, 0] += 0.05
    assert "does not follow" in judged(programs.titled(books, saved)).message


def test_our_distortion_on_the_twelve_points_is_the_lessons():
    assert "1.833, the same as ours" in judged(rows("12,10 / 3,9 / 10,3 / 2,2"), TWELVE, 4).message


def test_a_codeword_may_equal_pandas_heading():
    assert judged(rows("0,1 / 0.0,1.0 / 9.5,9.0"), [(0, 1), (9, 9), (10, 9)], 2).right
