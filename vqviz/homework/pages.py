"""Sheets, keys and feedback, as pages that need no other file."""

import random
from functools import lru_cache
from itertools import combinations
from pathlib import Path
from typing import Any

import jinja2

from vqviz.homework import answers
from vqviz.homework.data import AXES
from vqviz.homework.folder import Assignment, Marks, Student
from vqviz.homework.marking import Marked, available
from vqviz.homework.trace import OPERATIONS, SIZE, SPAN, draw_trace, listed
from vqviz.wording.words import number, point

_templates = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
)


@lru_cache(32)
def practice(seed: int, key: bool) -> str:
    trace = draw_trace(random.Random(seed))
    return _page("practice.html", trace=trace, seed=seed, show_key=key)


def sheet(student: Student, marks: Marks) -> str:
    out_of = available(student.problems, marks)
    stamp = {"format": answers.FORMAT, "version": answers.VERSION}
    return _page("sheet.html", student=student, out_of=out_of, stamp=stamp)


def keys(assignment: Assignment) -> str:
    return _page("keys.html", students=assignment.students, show_key=True)


def feedback(student: Student, marks: Marks, marked: Marked | None) -> str:
    out_of = available(student.problems, marks)
    return _page("feedback.html", student=student, out_of=out_of, marked=marked)


def _page(template: str, **values: Any) -> str:
    shared = {"number": number, "point": point, "subsets": _subsets}
    constants = {"axes": AXES, "operations": OPERATIONS, "span": SPAN}
    return _templates.get_template(template).render(shared | constants | values)


def _subsets(own: int) -> list[str]:
    """Every choice among the codewords but a vector's own."""
    others = [k for k in range(SIZE) if k != own]
    return [listed(list(some)) for count in range(SIZE) for some in combinations(others, count)]
