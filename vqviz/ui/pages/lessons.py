"""/lessons: guided lessons, worksheets, and checking a student's own program."""

from pathlib import Path

import streamlit as st

from vqviz.lessons.text import read_course
from vqviz.ui import controls, work
from vqviz.ui.homework import check_my_lbg, worksheets
from vqviz.ui.lesson_screen import Course, Spot, show_screen, turn
from vqviz.ui.player import keep_address
from vqviz.ui.state import visit
from vqviz.ui.subject import linked
from vqviz.ui.widgets import download, page_choice, plain, refusals, show_notices, synced

TABS = {"lessons": "Lessons", "worksheets": "Worksheets", "check": "Check my LBG"}


def show() -> None:
    bar = controls.row()
    with bar:
        tab = page_choice("lessons-tab", "Show", TABS)
    with refusals():
        if tab == "lessons":
            course = read_course()
            _settle(course)
            with bar:
                _menu(course)
            _lesson(course)
            with bar, refusals():
                _publish()
        elif tab == "worksheets":
            keep_address(None, tab=tab, sheet=visit().page.get("sheet"))
            worksheets()
        else:
            keep_address(linked(visit().slots[visit().source]), source=visit().source, tab=tab)
            check_my_lbg()


def _settle(course: Course) -> None:
    """Puts right a link to a lesson, screen or case that does not exist."""
    page = visit().page
    first = next((name for name in course if course[name].screens), next(iter(course)))
    name, number = page.setdefault("lesson", first), page.setdefault("screen", 1)
    if name in course and course[name].problem:
        return
    screens = course[name].screens if name in course else []
    if number > len(screens) or page.get("case", 0) >= len(screens[number - 1].cases):
        visit().notices.append("The link's screen does not exist, so the first is shown.")
        turn(name if name in course else first)


def _menu(course: Course) -> None:
    titles = {name: f"{k}. {lesson.title}" for k, (name, lesson) in enumerate(course.items(), 1)}
    look = {"label_visibility": "collapsed", "width": 360, "filter_mode": None}
    name = visit().page["lesson"]
    synced(
        st.selectbox, "lesson", name, turn, "Lesson", list(titles), format_func=titles.get, **look
    )


def _publish() -> None:
    place = st.empty()
    if place.button("Publish as a site", icon=":material/download:", type="tertiary"):
        site = work.zipped_course()
        with place:
            download("Save the site", "vqviz-course.zip", lambda: site, type="primary")


def _lesson(course: Course) -> None:
    page = visit().page
    spot = Spot(page["lesson"], page["screen"], page.get("case", 0), page.get("question", 0))
    with st.container():
        st.html(Path(__file__).with_suffix(".css"))
        show_notices()
        for problem in filter(None, (lesson.problem for lesson in course.values())):
            st.error(plain(problem))
    if course[spot.lesson].problem:
        keep_address(None, **spot._asdict())
    else:
        with st.container(key="screen"):
            show_screen(course, spot)
