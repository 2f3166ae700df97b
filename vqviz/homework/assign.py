"""A sheet for each student on a roster. A sheet that has been handed out never changes."""

import hmac
import random
import re
import secrets
from collections.abc import Callable
from dataclasses import replace
from itertools import count
from pathlib import Path

import numpy as np

from vqviz.homework import data, pages
from vqviz.homework.checking.verdict import our_distortion
from vqviz.homework.folder import RECORD, Assignment, Marks, Problems, Student, load, save, write
from vqviz.homework.pruning import draw_questions
from vqviz.homework.roster import Person
from vqviz.homework.trace import draw_trace


def assign(roster: list[Person], folder: Path) -> tuple[list[Student], list[Student]]:
    """Returns the students who are new, and the earlier ones who are not on this roster."""
    if (folder / RECORD).exists():
        assignment = load(folder)
    elif any(folder.glob("sheets/*.html")):
        raise ValueError(f"{folder} has sheets but no {RECORD}. Restore it, or use a new folder.")
    else:
        assignment = Assignment(secrets.token_hex(32), Marks(), [])
    students, earlier = assignment.students, len(assignment.students)
    known = _recognise(roster, students)
    for place, person in enumerate(roster):
        if place in known:
            was = students[known[place]]
            id, email = person.id or was.id, person.email or was.email
            students[known[place]] = replace(was, name=person.name, id=id, email=email)
        else:
            students.append(_new_student(person, assignment))

    save(folder, assignment)  # first, so that no sheet is ever without its key
    write(folder / "keys.html", pages.keys(assignment).encode())
    for student in students:
        if not (path := folder / "sheets" / student.page).exists():
            write(path, pages.sheet(student, assignment.marks).encode())
    absent = [students[k] for k in range(earlier) if k not in known.values()]
    return students[earlier:], absent


def _new_student(person: Person, assignment: Assignment) -> Student:
    def derived(purpose: str) -> bytes:
        message = f"{purpose} {len(assignment.students)} {person.name}"
        return hmac.digest(assignment.secret.encode(), message.encode(), "sha256")

    vectors = data.revealing_vectors(random.Random(derived("data")))
    problems = Problems(
        draw_trace(random.Random(derived("trace"))),
        draw_questions(random.Random(derived("questions"))),
        vectors,
        data.SIZE,
        our_distortion(np.array(vectors), data.SIZE),
    )
    page = _page_name(person, {student.page for student in assignment.students})
    return Student(person.name, person.id, person.email, page, derived("code").hex()[:16], problems)


def _page_name(person: Person, taken: set[str]) -> str:
    """Only letters, digits and hyphens. The prefix avoids the names that Windows reserves."""
    words = re.findall(r"[^\W_]+", f"{person.name[:36]} {person.id[:12]}".casefold())
    stem = "-".join(["lbg", *words])
    names = (f"{stem}.html" if k == 1 else f"{stem}-{k}.html" for k in count(1))
    return next(name for name in names if name not in taken)


def _recognise(roster: list[Person], students: list[Student]) -> dict[int, int]:
    """From places on the roster to places in the record, for those who have a sheet."""
    known: dict[int, int] = {}
    unclaimed = dict(enumerate(students))

    def pair(same: Callable[[Person, Student], bool]) -> None:
        for place, person in enumerate(roster):
            matches = (k for k, student in unclaimed.items() if same(person, student))
            if place not in known and (k := next(matches, None)) is not None:
                known[place] = k
                del unclaimed[k]

    pair(lambda p, s: _same_details(p, s) and _words(p) == _words(s))
    pair(lambda p, s: not _other_details(p, s) and _words(p) == _words(s))
    names = {_words(person) for person in roster}
    pair(  # a name put right
        lambda p, s: _same_details(p, s) and _words(s) not in names and bool(_words(p) & _words(s))
    )
    for person in (person for place, person in enumerate(roster) if place not in known):
        for student in unclaimed.values():
            if _same_details(person, student):
                raise ValueError(
                    f"{person.name} has the ID or address that {student.name} had. Give each"
                    " student the same ones as before, or leave those columns out."
                )
    return known


def _words(person: Person | Student) -> frozenset[str]:
    """Lovelace, Ada is Ada Lovelace."""
    return frozenset(person.name.casefold().replace(",", " ").split())


def _details(person: Person, student: Student) -> list[tuple[str, str]]:
    """The ID and the address, where both have them. Spreadsheets drop leading zeros."""
    pairs = (person.id, student.id), (person.email, student.email)
    return [(a.casefold().lstrip("0"), b.casefold().lstrip("0")) for a, b in pairs if a and b]


def _same_details(person: Person, student: Student) -> bool:
    return any(a == b for a, b in _details(person, student))


def _other_details(person: Person, student: Student) -> bool:
    return any(a != b for a, b in _details(person, student))
