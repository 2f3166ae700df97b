import io
import re
import zipfile

import numpy as np
import pytest

import vqviz
from tests import oracle
from vqviz.exports import csv_files
from vqviz.homework import worksheets
from vqviz.homework.check import check
from vqviz.signals.tables import load_table
from vqviz.signals.toys import toy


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
        assert check(self.run, load_table(csv_files.trace_csv(self.run))).agrees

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
