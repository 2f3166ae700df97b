import io

import openpyxl
import pytest

from vqviz.homework.roster import Person, read_roster

ZOE, WEI = Person("Zoë Müller", "007", "z@example.org"), Person("Wei Li", "12", "w@example.org")
ROWS = "Zoë,Müller,007,z@example.org,A\nWei,Li,12,w@example.org,\n"
MOODLE = '"First name","Last name","ID number","Email address",Groups\n' + ROWS


@pytest.mark.parametrize(
    "content",
    [
        MOODLE.encode("utf-8-sig"),
        MOODLE.replace(",", ";").replace("\n", "\r\n").encode(),
        MOODLE.replace(",", "\t").encode("utf-16"),
        MOODLE.replace("ë", "e\u0308").encode(),
        f"Signals 301, spring\n\n{MOODLE}\n,,,,\n{ROWS}".encode(),
        f"Vorname,Name,Matrikelnummer,E-Mail-Adresse,Gruppe\n{ROWS}".encode(),
        "id,name,email\n007,Zoë Müller,z@example.org\n12, Wei  Li ,w@example.org".encode(),
        "007,Zoë Müller,z@example.org\n12,Wei Li,w@example.org".encode(),
    ],
)
def test_one_roster_in_many_forms(content):
    assert read_roster(content) == [ZOE, WEI]


def test_a_workbook():
    book = openpyxl.Workbook()
    for row in (["Class list"], [], ["Student ID", "Name", "E-mail"], [12, WEI.name, WEI.email]):
        book.active.append(row)
    book.save(file := io.BytesIO())
    assert read_roster(file.getvalue()) == [WEI]


def test_the_rows_that_canvas_adds_are_not_students():
    canvas = (
        "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (1)\n,,,,,Manual Posting\n"
        '    Points Possible,,,,,10\n"Li, Wei",12,s12,wli,A,9\n"Student, Test",99,,abc,A,\n'
    )
    assert read_roster(canvas.encode()) == [Person("Li, Wei", "12")]


@pytest.mark.parametrize("heading", ["", "Name\n"])
def test_a_plain_list_keeps_every_name(heading):
    names = ["Li, Wei", "Last, James", "Li, Wei", "=SUM(A1)", "Student 3", "<b>Bo</b>"]
    assert read_roster((heading + "\n".join(names)).encode()) == [Person(name) for name in names]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (MOODLE.encode("cp1252"), "not in UTF-8"),
        (b"Name,ID\n", "not 0"),
        (b"Name,ID\nLi, Wei,12", "longer than the heading"),
        (b"Pupil,ID\nWei Li,12", "Which of Pupil, ID is the name"),
        (b"Pupil,Code\nWei Li,12\nBo Li,13", "first row"),
        (b'Name\n"Wei Li\nBo Li', "quote"),
        (b"PK\3\4cut", "workbook"),
    ],
)
def test_refusals(content, cause):
    with pytest.raises(ValueError, match=cause):
        read_roster(content)
