import io
import re
import zipfile
from dataclasses import replace

import numpy as np
import pytest

import vqviz
from tests import oracle
from tests.test_views import scene_of
from vqviz.lessons import text, worksheets
from vqviz.lessons.check import check
from vqviz.lessons.facts import facts
from vqviz.lessons.questions import pose
from vqviz.signals.tables import load_table
from vqviz.signals.toys import toy
from vqviz.views import sheets

LESSONS = {name: text.read_lesson(path) for name, path in text.lesson_files().items()}
SCREENS = {
    f"{name}-{k}": s for name, lesson in LESSONS.items() for k, s in enumerate(lesson.screens, 1)
}


def numbers_of(name):
    screen = SCREENS[name]
    found = facts(scene_of(screen.link.settings), screen.link.position)
    return {
        key: float(value.replace(",", ""))
        for key, value in found.items()
        if re.fullmatch(r"[\d.,]+", value)
    }


@pytest.mark.parametrize("name", SCREENS)
def test_every_screen_fills_in_and_every_seed_has_a_question(name):
    screen = SCREENS[name]
    scene = scene_of(screen.link.settings)
    assert "{{" not in screen.filled(facts(scene, screen.link.position))
    for seed in range(25 if screen.ask else 0):
        if screen.link.settings.source == "points":
            scene = scene_of(replace(screen.link.settings, seed=seed))
        question = pose(screen.ask, scene.run, seed)
        wrong = {"codewords": [], "number": 1, "point": [-50, -50]}[question.kind]
        assert question.mark(question.solution)["right"]
        assert not question.mark(wrong)["right"]


def test_the_runs_bear_out_what_the_prose_claims():
    poor, costly, failing = map(numbers_of, ("starts-1", "savings-3", "fixed-3"))
    assert poor["distortion"] > poor["other_distortion"]
    assert costly["exact_comp"] > costly["full_comp"]
    assert failing["distortion"] > failing["other_distortion"]
    assert numbers_of("photograph-1")["rate"] == 0.5
    assert scene_of(SCREENS["starts-3"].link.settings).run.passes[0].update.reseeds
    broken, right = scene_of(SCREENS["tie-4"].link.settings).runs
    shown = SCREENS["tie-4"].link.position["pass"]
    assert np.array_equal(broken.passes[shown].codebook, right.passes[shown].codebook)
    assert (broken.passes[shown].labels != right.passes[shown].labels).any()


def test_a_wrong_answer_is_shown_the_inequality_that_it_missed():
    run = vqviz.train(toy("blobs"), 16, "tie")
    question = pose("tie", run, 0)
    p = run.passes[question.asked_at["pass"]]
    spacings = oracle.distances(p.codebook, p.codebook)[question.codeword]
    own = oracle.distances(run.vectors, p.codebook)[question.vector, question.codeword]
    assert question.solution == [k for k in question.options if spacings[k] <= 4 * own]
    far = int(spacings.argmax())
    (line,) = question.mark([*question.solution, far])["lines"]
    assert line.startswith(f"Codeword {far} is cut: spacing {spacings[far]:,.0f} > 4·D")


def test_a_lecturers_own_lesson(tmp_path, monkeypatch):
    (tmp_path / "1-mine.md").write_bytes(
        b"\xef\xbb\xbf# Mine\r\n## One\r\nshow: /?size=3\r\n{{size}} {{oops}}"
    )
    monkeypatch.setenv(text.FOLDER_VARIABLE, str(tmp_path))
    lesson = text.read_lesson(text.lesson_files()["mine"])
    assert (lesson.title, lesson.screens[0].link.settings.size) == ("Mine", 3)
    with pytest.raises(ValueError, match="no number called oops"):
        lesson.screens[0].filled({"size": "3"})


@pytest.mark.parametrize("seed", range(60))
def test_the_printed_key_matches_the_oracle(seed):
    page = worksheets.printable([worksheets.worksheet(seed)], key=True)
    tables = [
        [re.findall(r"<td>(.*?)</td>", row) for row in table.split("<tr>")[2:]]
        for table in page.split("<table>")[1:]
    ]

    def point(cell):
        return [float(part) for part in re.search(r"\((.*)\)", cell)[1].split(",")]

    codebook, vectors = (
        [point(row[k]) for row in table] for k, table in ((1, tables[0]), (0, tables[1]))
    )
    assert not (np.array(codebook) % 0.5).any()
    spacings = oracle.distances(np.array(codebook), np.array(codebook))
    assert [[float(cell) for cell in row[2:]] for row in tables[0]] == spacings.tolist()
    totals, labels = np.zeros(3), oracle.labels(np.array(vectors), np.array(codebook))
    for vector, label, row in zip(vectors, labels, tables[1], strict=True):
        winner, sums, ops = oracle.search_by_hand(vector, int(row[1]), codebook)
        assert (int(row[5]), winner, int(row[6])) == (label, label, ops[0])
        assert {int(k): float(s) for k, s in re.findall(r"(\d): ([\d.]+)", row[4])} == sums
        totals += ops
    for k, row in enumerate(tables[2]):
        centroid = oracle.centroid(np.array(vectors)[labels == k])
        assert (point(row[2]), row[3] == "fixed") == (centroid, centroid == codebook[k])
        assert not (np.array(centroid) % 0.5).any()
    counts = [[int(cell) for cell in row[1:]] for row in tables[3]]
    assert counts == [
        totals.tolist(),
        [12, 18, 12],
        (totals + np.array([12, 18, 12])).tolist(),
        [64, 96, 24],
    ]


def test_a_class_gets_one_sheet_each_with_no_answers():
    pack = zipfile.ZipFile(io.BytesIO(worksheets.class_pack(5, 3)))
    blank, keys = (pack.read(name).decode() for name in ("worksheets.html", "keys.html"))
    assert re.findall(r"seed (\d+)", blank) == re.findall(r"seed (\d+)", keys) == ["5", "6", "7"]
    assert "<td>fixed</td>" in keys
    assert "<td>fixed</td>" not in blank


class TestCheckMyLbg:
    run = vqviz.train(toy("blobs", 300), 8, init="first", tolerance=0)

    def report(self, values, form="%.4f"):
        np.savetxt(file := io.BytesIO(), values, form, ",")
        return check(self.run, load_table(file.getvalue()))

    def students(self, metric=lambda gaps: (gaps**2).sum(axis=2), rounding=np.asarray):
        """Every iteration's codebook from a program of their own."""
        vectors, books = self.run.vectors, [self.run.start]
        while len(books) < 2 or not np.array_equal(*books[-2:]):
            labels = metric(vectors[:, None] - books[-1]).argmin(axis=1)
            books.append(rounding([vectors[labels == k].mean(axis=0) for k in range(8)]))
        return books

    def test_a_right_result_in_any_form(self):
        assert self.report(self.students()[-1][::-1]).agrees
        assert self.report(self.run.codebook.T).agrees
        assert self.report(8 - self.run.labels, "%d").agrees
        assert self.report(np.vstack(self.students())).agrees
        assert self.report(np.transpose([p.labels for p in self.run.passes]), "%d").agrees
        assert check(self.run, load_table(sheets.trace_csv(self.run))).agrees

    @pytest.mark.parametrize("form", ["%.1f", "%.3g", "%.4g", "%.18e"])
    def test_a_right_result_printed_short(self, form):
        assert self.report(self.run.codebook, form).agrees

    def test_a_split_run_with_all_its_passes_or_with_labelled_vectors(self):
        self.run = vqviz.train(toy("twelve"), 4, delta=1, tolerance=0)
        assert self.report(
            np.vstack([self.run.start, *(p.codebook for p in self.run.passes)])
        ).agrees
        assert self.report(np.column_stack([self.run.vectors, self.run.labels])).agrees
        assert "cell is empty" in self.report([[1, 2], [np.nan, np.nan], [3, 4], [5, 6]]).lines[1]

    @pytest.mark.parametrize("vectors", [toy("blobs") / 10 + [5e5, 4e6], toy("blobs") / 1e5])
    def test_a_wrong_result_at_any_scale(self, vectors):
        self.run = vqviz.train(vectors, 16, tolerance=0)
        assert not self.report(vectors[:16], "%.2f").agrees

    def test_stopping_early(self):
        assert "partition of iteration 3" in self.report(self.students()[2]).lines[0]

    def test_integer_division(self):
        for values in (
            self.students(rounding=np.floor)[-1],
            np.vstack(self.students(rounding=np.floor)),
        ):
            first, cause = self.report(values).lines
            assert "first leaves ours at iteration 2" in first
            assert "integers" in cause

    def test_the_wrong_distance(self):
        assert (
            "absolute"
            in self.report(self.students(lambda gaps: np.abs(gaps).sum(axis=2))[-1]).lines[1]
        )

    def test_another_optimum_and_nonsense(self):
        other = vqviz.train(self.run.vectors, 8, init="random", seed=4, tolerance=0)
        assert "another local optimum" in self.report(other.codebook).lines[1]
        with pytest.raises(ValueError, match="8 rows of 2"):
            self.report(np.ones((5, 3)) / 3)
