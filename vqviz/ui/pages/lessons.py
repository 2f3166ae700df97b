"""/lessons: guided lessons, worksheets, and checking a student's own program."""

from functools import partial
from pathlib import Path

import streamlit as st

from vqviz.experiment.settings import MAX_SEED
from vqviz.lessons.lesson import Lesson, Screen
from vqviz.lessons.prepared import Prepared, prepare
from vqviz.lessons.text import read_course
from vqviz.ui import controls, work
from vqviz.ui.homework import check_my_lbg, worksheets
from vqviz.ui.player import current_experiment, keep_address, show_player
from vqviz.ui.state import Slot, visit
from vqviz.ui.widgets import page_choice, plain, refusals, show_charts, show_notices, synced
from vqviz.wording.glossary import explained

TABS = {"lessons": "Lessons", "worksheets": "Worksheets", "check": "Check my LBG"}
Course = dict[str, Lesson]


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
        elif tab == "worksheets":
            keep_address(None, tab=tab)
            worksheets()
        else:
            keep_address(visit().slots[visit().source].settings, source=visit().source, tab=tab)
            check_my_lbg()


def _turn(lesson: str, screen: int = 1) -> None:
    visit().page.update(lesson=lesson, screen=screen, case=0, question=0)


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
        _turn(name if name in course else first)


def _menu(course: Course) -> None:
    titles = {name: f"{k}. {lesson.title}" for k, (name, lesson) in enumerate(course.items(), 1)}
    look = {"label_visibility": "collapsed", "width": 360, "filter_mode": None}
    name = visit().page["lesson"]
    synced(
        st.selectbox, "lesson", name, _turn, "Lesson", list(titles), format_func=titles.get, **look
    )


def _lesson(course: Course) -> None:
    page = visit().page
    name, number = page["lesson"], page["screen"]
    case, variant = page.get("case", 0), page.get("question", 0)
    link = {"lesson": name, "screen": number, "case": case, "question": variant}
    with st.container():
        st.html(Path(__file__).with_suffix(".css"))
        show_notices()
        for lesson in course.values():
            if lesson.problem:
                st.error(plain(lesson.problem))
    if course[name].problem:
        keep_address(None, **link)
        return

    screen = course[name].screens[number - 1]
    with st.container(key="screen"):
        st.subheader(screen.title, anchor=False)
        _steering(course, name, number)
        picture, prose = st.container(), st.container()
        _cases(screen, case)
    with picture:
        try:
            shown = _prepared(screen, case, variant, _token(name, number, case, variant))
        except ValueError as error:
            st.error(plain(error))
            keep_address(None, **link)
            return
        if screen.has_player:
            show_player("lesson", link, shown.question)
        else:
            keep_address(None, **link)
    with prose:
        st.markdown(explained(shown.markdown), unsafe_allow_html=True)
        if screen.ask:
            following = (variant + 1) % MAX_SEED
            st.button("Another question", on_click=page.update, kwargs={"question": following})
    if screen.chart:
        with picture, refusals():
            key = ("lesson charts", screen.chart.text, shown.experiment.key)
            charts = work.remembered(key, shown.charts)
            show_charts(charts, across=len(charts))


def _token(name: str, number: int, case: int, variant: int) -> str:
    """Names a place that the player is sent to, and the question asked there."""
    return f"{name}/{number}/{case}/{variant}"


def _prepared(screen: Screen, case: int, variant: int, token: str) -> Prepared:
    slots, link = visit().slots, screen.cases[case].link
    slot = slots.get("lesson")
    if not slot or not slot.goto or slot.goto["token"] != token:
        slot = slots["lesson"] = Slot(link.settings)
    shown = prepare(screen, case, variant, lambda _: current_experiment(slot))
    slot.goto = {"token": token, "place": shown.place}
    return shown


def _cases(screen: Screen, case: int) -> None:
    if len(screen.cases) < 2:
        return
    widget = st.select_slider if screen.has_slider else st.segmented_control
    look = {} if screen.has_slider else {"required": True}
    synced(
        widget,
        f"case-{screen.cases[0].line.where}",
        case,
        partial(visit().page.__setitem__, "case"),
        screen.title,
        range(len(screen.cases)),
        format_func=lambda k: screen.cases[k].label,
        label_visibility="collapsed",
        **look,
    )


def _steering(course: Course, name: str, number: int) -> None:
    """Above the prose, so that the buttons stay put from screen to screen."""
    order = [(each, k + 1) for each, lesson in course.items() for k in range(len(lesson.screens))]
    at, count = order.index((name, number)), len(course[name].screens)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Previous", on_click=_turn, args=order[at - 1], disabled=not at, key="previous")
        if at == len(order) - 1:
            st.button("The end", disabled=True, key="next")
        else:
            label = "Next" if number < count else "Next lesson"
            st.button(label, on_click=_turn, args=order[at + 1], type="primary", key="next")
        st.caption(f"{number} of {count}", width="content")
