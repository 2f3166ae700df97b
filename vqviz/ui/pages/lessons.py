"""/lessons: guided lessons, worksheets, and checking a student's own program."""

from functools import partial

import streamlit as st

from vqviz.charts.savings import against_full_search, by_rule
from vqviz.experiment.settings import MAX_SEED
from vqviz.lessons.facts import facts
from vqviz.lessons.questions import pose
from vqviz.lessons.text import Lesson, lesson_files, read_lesson
from vqviz.ui import controls
from vqviz.ui.homework import check_my_lbg, worksheets
from vqviz.ui.player import current_experiment, keep_address, show_player
from vqviz.ui.state import Slot, visit
from vqviz.ui.widgets import page_choice, refusals, show_charts, show_notices, synced

TABS = {"lessons": "Lessons", "worksheets": "Worksheets", "check": "Check my LBG"}


def show() -> None:
    bar = controls.row()
    with bar:
        tab = page_choice("lessons-tab", "Show", TABS)
    with refusals():
        if tab == "lessons":
            files = lesson_files()
            lessons = {name: read_lesson(path) for name, path in files.items()}
            _settle(lessons)
            with bar:
                titles = {
                    name: f"{k}. {lesson.title}"
                    for k, (name, lesson) in enumerate(lessons.items(), 1)
                }
                options = {"format_func": titles.get, "label_visibility": "collapsed", "width": 360}
                synced(
                    st.selectbox,
                    "lesson",
                    visit().page["lesson"],
                    _turn,
                    "Lesson",
                    list(titles),
                    filter_mode=None,
                    **options,
                )
            _screen(lessons)
        elif tab == "worksheets":
            keep_address(None, tab=tab)
            worksheets()
        else:
            keep_address(visit().slots[visit().source].settings, source=visit().source, tab=tab)
            check_my_lbg()


def _turn(lesson: str, screen: int = 1) -> None:
    visit().page.update(lesson=lesson, screen=screen)


def _settle(lessons: dict[str, Lesson]) -> None:
    page, first = visit().page, next(iter(lessons))
    name, screen = page.setdefault("lesson", first), page.setdefault("screen", 1)
    if name not in lessons or screen > len(lessons[name].screens):
        visit().notices.append(
            "The link's lesson or screen does not exist, so the default is used."
        )
        _turn(name if name in lessons else first)


def _screen(lessons: dict[str, Lesson]) -> None:
    page, slots = visit().page, visit().slots
    name, number, seed = page["lesson"], page["screen"], page.get("question", 0)
    screen = lessons[name].screens[number - 1]
    token = f"{name} {number} {seed}"
    if "lesson" not in slots or (slots["lesson"].goto or {}).get("token") != token:
        goto = {"token": token, "place": screen.link.position}
        slots["lesson"] = Slot(screen.link.settings, goto=goto)
    slot = slots["lesson"]
    with st.container():
        show_notices()
        experiment = current_experiment(slot)
        question = None
        with refusals():
            question = pose(screen.ask, experiment.counted(), seed) if screen.ask else None
    if question:
        slot.goto = {"token": token, "place": question.asked_at}

    prose, player = st.columns([27, 73], gap="small")
    with prose:
        st.subheader(screen.title, anchor=False)
        _steering(lessons, name, number)
        with refusals():
            st.markdown(screen.filled(facts(experiment, screen.link.position)))
        if screen.ask:
            store = partial(page.__setitem__, "question")
            with st.container(horizontal=True, vertical_alignment="bottom"):
                st.button("Another question", on_click=store, args=((seed + 1) % MAX_SEED,))
                synced(st.number_input, "question", seed, store, "Seed", 0, MAX_SEED, width=90)
    with player:
        link = {"lesson": name, "screen": number, "question": seed if question else 0}
        show_player("lesson", link, question)
    if screen.chart:
        show_charts([against_full_search(experiment.counted()), by_rule(experiment.counted())])


def _steering(lessons: dict[str, Lesson], name: str, number: int) -> None:
    """Above the prose, so that the buttons stay put from screen to screen."""
    order = [(each, k + 1) for each, lesson in lessons.items() for k in range(len(lesson.screens))]
    at, count = order.index((name, number)), len(lessons[name].screens)
    last = at == len(order) - 1
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Previous", on_click=_turn, args=order[at - 1], disabled=not at, key="previous")
        label = "The end" if last else "Next" if number < count else "Next lesson"
        st.button(
            label,
            on_click=_turn,
            args=order[at + (not last)],
            disabled=last,
            type="primary",
            key="next",
        )
        st.caption(f"{number} of {count}", width="content")
