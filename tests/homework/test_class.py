"""vqviz assign and vqviz mark, as a lecturer uses them."""

import csv
import io
import json
import shutil
import zipfile
from pathlib import Path

import pytest

from tests.homework.programs import Program, final, saved
from vqviz.cli import main

STORED = Path(__file__).with_name("version-1")
ROSTER = "Name,ID\nZoë Müller,1\n=1+1,2\n<script>alert(1)</script>,3\nWei Li,4\nWei Li,5\n../..,6\n"


def assign(folder, roster):
    (folder.parent / "roster.csv").write_text(roster, "utf-8")
    return main(["assign", str(folder.parent / "roster.csv"), str(folder)])


def students(folder):
    return json.loads((folder / "teacher.json").read_bytes())["students"]


def sheets(folder):
    return {path.name: path.read_text("utf-8") for path in (folder / "sheets").iterdir()}


def mark(folder, *sources):
    assert main(["mark", str(folder), *map(str, sources)]) == 0
    return list(csv.DictReader(io.StringIO((folder / "grades.csv").read_text("utf-8-sig"))))


def answer_file(student, saved_at="2027-01-01T10:00:00.000Z", **changes):
    own = student["problems"]
    answers = own["trace"]["key"] | {
        f"question-{k}": str(question["answer"]) for k, question in enumerate(own["questions"], 1)
    }
    answers["result"] = saved(final(Program().run(own["vectors"], own["size"])))
    record = {"format": "vqviz-answers", "version": 1, "sheet": student["code"], "saved": saved_at}
    return json.dumps(record | {"answers": answers | changes}).encode()


def zipped(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


@pytest.fixture(scope="module")
def assigned(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class") / "homework"
    assert assign(folder, ROSTER) == 0
    return folder


@pytest.fixture
def folder(assigned, tmp_path):
    return shutil.copytree(assigned, tmp_path / "homework")


def test_each_sheet_is_its_own_and_gives_nothing_away(folder, tmp_path):
    pages, record = sheets(folder), json.loads((folder / "teacher.json").read_bytes())
    assert len(pages) == len({str(s["problems"]["trace"]) for s in record["students"]}) == 6
    for student in record["students"]:
        page = pages[student["page"]]
        assert record["secret"] not in page
        assert "seed" not in page
        assert 'class="key"' not in page
        assert not any(q["reason"] in page for q in student["problems"]["questions"])
        assert "<script>alert" not in page
    assert assign(tmp_path / "other", "Name,ID\nZoë Müller,1\n") == 0
    assert students(tmp_path / "other")[0]["problems"] != record["students"][0]["problems"]


def test_a_longer_roster_keeps_the_sheets_that_were_handed_out(folder):
    before, codes = sheets(folder), [student["code"] for student in students(folder)]
    (folder / "sheets" / "lbg-wei-li-4.html").unlink()
    assert assign(folder, 'Name,ID\nWei Li,7\nWei Li,5\n"Li, Wei",4\nZoe Müller,001\n') == 0
    after = sheets(folder)
    assert after.keys() - before.keys() == {"lbg-wei-li-7.html"}
    assert [name for name in before if before[name] != after[name]] == ["lbg-wei-li-4.html"]
    assert [student["code"] for student in students(folder)][:6] == codes
    assert students(folder)[0]["name"] == "Zoe Müller"


def test_two_of_one_name_and_nothing_else(tmp_path):
    for count in (2, 3):
        assert assign(tmp_path / "homework", "Wei Li\n" * count) == 0
        assert len(sheets(tmp_path / "homework")) == count


def test_assign_refuses_what_would_mix_students_up_or_lose_keys(folder, capsys):
    before = sheets(folder)
    assert assign(folder, "Name,ID\nBo Berg,1\nZoë Müller,2\n") == 1
    assert "has the ID" in capsys.readouterr().err
    (folder / "teacher.json").write_text("{")
    assert assign(folder, ROSTER) == 1
    (folder / "teacher.json").unlink()
    assert assign(folder, ROSTER) == 1
    assert sheets(folder) == before


@pytest.mark.parametrize("unpacked", [False, True])
def test_marking_what_a_course_site_downloads(folder, tmp_path, capsys, unpacked):
    zoe, formula, script, wei, other_wei, _ = students(folder)
    early = answer_file(formula, "2027-01-01T09:00:00.000Z", result="")
    files = {
        "Zoë_12_assignsubmission_file/final FINAL.txt": answer_file(zoe).decode().encode("utf-16"),
        "a/1.json": early,
        "a/2 (1)": answer_file(formula, **{"question-1": "99"}),
        "a/3.json": early,
        "b/mine.zip": zipped(
            {"x/y.json": answer_file(script, **{"own-a": "<b>", "result": "<i>"})}
        ),
        "cut.json": answer_file(wei)[:300],
        "sheet.html": sheets(folder)[other_wei["page"]].encode(),
        "last year.json": answer_file(zoe | {"code": "0123"}),
        "newer.json": answer_file(wei).replace(b'"version": 1', b'"version": 2'),
        "photo.jpg": b"\xff\xd8\xff",
        "empty": b"",
        "cut.zip": b"PK\3\4",
        "essay.docx": zipped({"[Content_Types].xml": ""}),
        "__MACOSX/a/._1.json": b"\0\5",
    }
    source = tmp_path / "download.zip"
    source.write_bytes(zipped(files))
    if unpacked:
        zipfile.ZipFile(source).extractall(source := tmp_path / "download")
    grades = mark(folder, source)
    assert [row["Total (of 120)"] for row in grades] == ["120", "117", "89", "", "", ""]
    assert [row["Status"] for row in grades] == ["marked"] * 3 + ["missing"] * 3
    assert grades[1]["Name"] == "'=1+1"
    assert "cut.json" in grades[3]["Notes"]
    assert "the sheet itself" in grades[4]["Notes"]
    kinds = [line.split(":")[0] for line in capsys.readouterr().out.splitlines()[:-2]]
    assert kinds == ["Damaged"] * 3 + ["Foreign"] * 5 + ["Missing"] * 3 + ["Repeated"]

    feedback = {path.name: path.read_text("utf-8") for path in (folder / "feedback").iterdir()}
    assert feedback.keys() == sheets(folder).keys()
    assert "&lt;b&gt;" in feedback[script["page"]]
    assert "<i>" not in feedback[script["page"]]
    assert "<script>" not in feedback[script["page"]]
    assert 'class="key"' not in feedback[wei["page"]]  # they may yet hand in late


def test_marking_again_keeps_the_earlier_grades(folder, tmp_path):
    for k, student in enumerate(students(folder)[:2]):
        (tmp_path / f"{k}.json").write_bytes(answer_file(student))
    mark(folder, tmp_path / "0.json")
    first = (folder / "grades.csv").read_bytes()
    for _ in range(2):
        grades = mark(folder, tmp_path / "0.json", tmp_path / "1.json")
    assert [row["Percent"] for row in grades[:3]] == ["100.0", "100.0", ""]
    assert [path.read_bytes() for path in (folder / "earlier").iterdir()] == [first]
    assert main(["mark", str(folder), str(tmp_path / "nowhere")]) == 1
    assert main(["mark", str(tmp_path), str(tmp_path)]) == 1


def test_version_1_marks_as_it_always_did(tmp_path):
    """The answers have one carried slip, one blank, one wrong question and a right program."""
    shutil.copy(STORED / "teacher.json", tmp_path)
    (row,) = mark(tmp_path, STORED / "answers.json")
    assert list(row.values())[:9] == [
        "Zoë Müller",
        "1",
        "",
        "marked",
        "76",
        "9",
        "30",
        "115",
        "95.8",
    ]
    assert assign(tmp_path, "Name,ID\nZoë Müller,1\nWei Li,2") == 0
    assert students(tmp_path)[0] == students(STORED)[0]
