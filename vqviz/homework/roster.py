"""The students of a class, from a plain list or from what a course site exports."""

import csv
import io
import json
import re
import unicodedata
from dataclasses import dataclass

from vqviz.signals.files import Source, read_bytes

MOST_STUDENTS = 2000
HEADINGS = {  # without spaces or marks, and the most telling first
    "full": ("fullname", "studentname", "name", "names", "student", "students", "nom"),
    "first": ("firstname", "givenname", "forename", "first", "vorname", "prénom", "name"),
    "last": ("lastname", "surname", "familyname", "last", "nachname", "nom", "name"),
    "id": (
        *("idnumber", "studentid", "studentnumber", "studentno", "matrikelnummer", "id"),
        *("sisuserid", "orgdefinedid", "userid", "username", "login", "identifier"),
    ),
    "email": ("emailaddress", "email", "emailadresse", "mail"),
}
NOT_STUDENTS = ("points possible", "student, test", "test student")  # Canvas adds these rows


@dataclass(frozen=True)
class Person:
    name: str
    id: str = ""
    email: str = ""


def read_roster(source: Source) -> list[Person]:
    rows = [[_tidy(cell) for cell in row] for row in _rows(read_bytes(source))]
    rows = [row for row in rows if re.search(r"\w", "".join(row)) and not row[0].startswith("# ")]
    headings = [k for k, row in enumerate(rows[:20]) if _columns(row)]
    if headings:
        heading = rows[headings[0]]
        people = [_under(heading, row) for row in rows[headings[0] + 1 :] if row != heading]
    else:
        people = _without_headings(rows)
    people = [p for p in people if p.name and p.name.casefold() not in NOT_STUDENTS]
    if not 1 <= len(people) <= MOST_STUDENTS:
        raise ValueError(f"A roster has from 1 to {MOST_STUDENTS:,} names, not {len(people):,}.")
    return _each_once(people)


def _rows(content: bytes) -> list[list[str]]:
    if content.startswith(b"PK\3\4"):
        return _workbook_rows(content)
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as error:
        raise ValueError("The roster is not in UTF-8. Save it as CSV UTF-8, or .xlsx.") from error
    if "\0" in text:
        raise ValueError("The roster must be CSV, a plain list of names, or .xlsx.")
    lines = re.sub(r"\Asep=.", "", text).splitlines(keepends=True)
    separator = max("\t;|,", key=lambda mark: sum(mark in line for line in lines))
    try:
        return list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error as error:
        raise ValueError(f"The roster has a stray or unclosed quote: {error}.") from error


def _workbook_rows(content: bytes) -> list[list[str]]:
    from openpyxl import load_workbook  # slow to import

    try:
        sheet = load_workbook(io.BytesIO(content), read_only=True, data_only=True).active
        sheet.reset_dimensions()  # writers often state them wrongly
        return [["" if cell is None else str(cell) for cell in row] for row in sheet.values]
    except Exception as error:  # zip, XML and openpyxl each raise their own kinds
        raise ValueError(f"The roster is not a readable .xlsx workbook: {error}.") from error


def _tidy(cell: str) -> str:
    words = unicodedata.normalize("NFC", cell).split()
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u200b\ufeff]", "", " ".join(words))


def _columns(heading: list[str]) -> dict[str, int]:
    """Where each part of a student stands, or nothing if this row is not a heading."""
    if ", ".join(heading).casefold() in NOT_STUDENTS:
        return {}
    plain = [re.sub(r"\(.*\)|[\W_]", "", cell.casefold()) for cell in heading]
    found = {
        part: plain.index(word)
        for part, words in HEADINGS.items()
        for word in reversed(words)
        if word in plain
    }
    if "first" in found and found.get("last", found["first"]) != found["first"]:
        found.pop("full", None)
    else:
        found = {part: k for part, k in found.items() if part not in ("first", "last")}
    return found


def _under(heading: list[str], row: list[str]) -> Person:
    if len(heading) == 1:  # a list of names, in which "Lovelace, Ada" needs no quotes
        return Person(", ".join(filter(None, row)))
    if any(row[len(heading) :]):
        raise ValueError(f"The row {', '.join(row)!r} is longer than the heading. Quote its name.")
    columns = _columns(heading)
    if not columns.keys() & {"full", "first", "last"} and len(columns) < len(heading):
        raise ValueError(f"Which of {', '.join(heading)} is the name? Head that column 'Name'.")
    parts = {part: row[k] for part, k in columns.items() if k < len(row)}
    name = " ".join(filter(None, map(parts.get, ("full", "first", "last"))))
    id, email = parts.get("id", ""), parts.get("email", "")
    return Person(name or email or id, id, email)


def _without_headings(rows: list[list[str]]) -> list[Person]:
    def has_id(row: list[str]) -> bool:
        return len(row) > 1 and any(re.search(r"[\d@]", cell) for cell in row)

    if len(rows) > 2 and not has_id(rows[0]) and all(map(has_id, rows[2:])):
        raise ValueError(
            f"The roster's first row, {', '.join(rows[0])!r}, is not like a student's. Head the"
            " columns Name (or First name and Last name), ID and Email."
        )
    return [_by_look(row) for row in rows]


def _by_look(row: list[str]) -> Person:
    email = next((cell for cell in row if re.fullmatch(r"\S+@\S+", cell)), "")
    id = next((cell for cell in row if cell != email and re.fullmatch(r"\w*\d[\w-]*", cell)), "")
    name = ", ".join(cell for cell in row if cell not in ("", email, id))
    return Person(name or email or id, id, email)


def _each_once(people: list[Person]) -> list[Person]:
    """A student in two sections is listed twice. Two with only a name in common are two."""
    kept: list[Person] = []
    for person in people:
        if not (person.id or person.email) or person not in kept:
            kept.append(person)
    return kept
