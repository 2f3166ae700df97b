"""Marking a class: grades.csv, a page of feedback for each student, and what needs a look."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from vqviz.exports.csv_files import csv_file
from vqviz.homework import pages
from vqviz.homework.answers import Answers, Unusable, handed_in
from vqviz.homework.folder import Student, load, write
from vqviz.homework.marking import PARTS, available, mark


@dataclass
class Summary:
    students: int
    marked: int = 0
    notes: list[str] = field(default_factory=list)  # missing, repeated, damaged and foreign files
    earlier_grades: Path | None = None


@dataclass
class _Received:
    """From one student."""

    usable: list[tuple[str, Answers]] = field(default_factory=list)
    unusable: list[str] = field(default_factory=list)


def mark_class(folder: Path, sources: Sequence[Path]) -> Summary:
    assignment = load(folder)
    students, marks = assignment.students, assignment.marks
    summary = Summary(len(students))
    received = _sort_out(students, sources, summary.notes)
    out_of = available(students[0].problems, marks)
    rows = []
    for student in students:
        files, notes = received[student.code].usable, received[student.code].unusable
        marked, name = None, ""
        scores: list[float | str] = [""] * (len(PARTS) + 2)
        if files:
            name, latest = max(files, key=lambda file: file[1].saved)
            marked = mark(student.problems, marks, latest.answers)
            total = sum(marked.earned)
            scores = [*marked.earned, total, round(100 * total / sum(out_of), 1)]
            summary.marked += 1
        else:
            summary.notes.append(f"Missing: {_who(student)}.")
        if len(files) > 1:
            others = ", ".join(other for other, answers in files if answers is not latest)
            notes.append(f"Marked the last saved, {name}, and not {others}.")
            summary.notes.append(f"Repeated: {_who(student)}. {notes[-1]}")
        status = "marked" if marked else "missing"
        details = [student.name, student.id, student.email]
        rows.append([*details, status, *scores, student.page, name, " ".join(notes)])
        write(folder / "feedback" / student.page, pages.feedback(student, marks, marked).encode())

    parts = zip((*PARTS, "Total"), (*out_of, sum(out_of)), strict=True)
    header = ["Name", "ID", "Email", "Status", *(f"{part} (of {most})" for part, most in parts)]
    grades = csv_file([*header, "Percent", "Feedback", "File", "Notes"], rows)
    summary.earlier_grades = _set_aside(folder / "grades.csv", grades)
    write(folder / "grades.csv", grades)
    return summary


def _who(student: Student) -> str:
    return f"{student.name} ({student.page})"


def _sort_out(
    students: list[Student], sources: Sequence[Path], notes: list[str]
) -> dict[str, _Received]:
    """The files by the code of their sheet. Those that cannot be marked are added to `notes`."""
    owners = {student.code: student for student in students}
    received: dict[str, _Received] = defaultdict(_Received)
    for source in sources:
        for name, found in handed_in(source):
            name = "".join(letter if letter.isprintable() else "?" for letter in name)
            if isinstance(found, Answers) and found.sheet in owners:
                received[found.sheet].usable.append((name, found))
                continue
            if isinstance(found, Answers):
                found = Unusable("Foreign", "it answers a sheet that is not from this folder")
            note = f"{found.kind}: {name}: {found.why}."
            if found.sheet in owners:
                received[found.sheet].unusable.append(note)
                note += f" It is from {_who(owners[found.sheet])}."
            notes.append(note)
    return received


def _set_aside(path: Path, replacement: bytes) -> Path | None:
    """Earlier grades may hold the teacher's own changes, or students who are not in this batch."""
    if not path.is_file() or (earlier := path.read_bytes()) == replacement:
        return None
    names = (path.parent / "earlier" / f"grades-{k}.csv" for k in count(1))
    aside = next(name for name in names if not name.exists())
    write(aside, earlier)
    return aside
