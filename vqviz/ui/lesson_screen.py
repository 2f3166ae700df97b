"""One screen of a lesson: its text, its picture, and the way on."""

from functools import partial
from typing import NamedTuple

import streamlit as st

from vqviz.experiment.links import Link
from vqviz.experiment.settings import MAX_SEED, Settings, Training
from vqviz.lessons.lesson import Lesson, Screen
from vqviz.lessons.prepared import Prepared, prepare
from vqviz.ui import work
from vqviz.ui.player import current_experiment, keep_address, show_player
from vqviz.ui.state import Slot, visit
from vqviz.ui.widgets import refusals, show_charts, synced
from vqviz.wording.glossary import explained
from vqviz.wording.words import counted

Course = dict[str, Lesson]
PARTS = ("title", "steering", "choice", "picture", "prose")
# It runs again whenever its text changes. On a phone the prose is often below the fold.
SCROLLING = """<button id="read" type="button">Read ↓</button><script>// screen %d
document.querySelector("[data-testid=stMain]").scrollTo(0, 0);
document.getElementById("read").onclick = () =>
  document.querySelector(".st-key-prose").scrollIntoView({ behavior: "smooth", block: "center" });
</script>"""


class Spot(NamedTuple):
    """Where in the course a visitor is, by the keys of its link."""

    lesson: str
    screen: int  # from 1
    case: int
    question: int

    @property
    def token(self) -> str:
        """The player goes to each token's place once, and keeps its answer under it."""
        return "/".join(map(str, self))


def turn(lesson: str, screen: int = 1) -> None:
    visit().page.update(lesson=lesson, screen=screen, case=0, question=0)


def show_screen(course: Course, spot: Spot) -> None:
    """lessons.css lays its parts out by their keys."""
    lesson = course[spot.lesson]
    screen, shown = lesson.screens[spot.screen - 1], None
    title, steering, choice, picture, prose = (st.container(key=part) for part in PARTS)
    title.subheader(screen.title, anchor=False)
    with steering:
        _steering(course, spot)
    with choice:
        _cases(screen, spot.case)
        _score(lesson, spot)
    with picture, refusals():
        shown = _prepared(screen, spot)
    if shown:
        prose.markdown(explained(shown.markdown), unsafe_allow_html=True)
    if shown and screen.ask:
        following = {"question": spot.question % MAX_SEED + 1}
        prose.button("Another question", on_click=visit().page.update, args=(following,))
    with picture:
        if shown and screen.has_player:
            show_player("lesson", spot._asdict(), shown.question)
        else:
            keep_address(None, **spot._asdict())
    if shown and screen.chart:
        with st.container(key="charts") if screen.has_player else picture, refusals():
            key = ("lesson charts", screen.chart.text, shown.experiment.key)
            with work.working("Drawing the charts"):
                charts = work.remembered(key, shown.charts)
            show_charts(charts, across=len(charts))


def _prepared(screen: Screen, spot: Spot) -> Prepared:
    slot = visit().slots.get("lesson")
    if not slot or not slot.goto or slot.goto["token"] != spot.token:
        settings = _with_own_start(screen.cases[spot.case].link)
        # The player stays from screen to screen, and its earlier commands must not act again.
        slot = visit().slots["lesson"] = Slot(settings, obeyed=slot.obeyed if slot else 0)
    shown = prepare(screen, spot.case, spot.question, lambda _: current_experiment(slot))
    slot.goto = {"token": spot.token, "place": shown.place}
    slot.start_name = _start_name(shown.settings)
    return shown


def _with_own_start(link: Link) -> Settings:
    """A start that the student has dragged comes back on any screen that offers the same one."""
    own = visit().drawing.placed.get(_start_name(link.settings))
    if not own or link.position.get("tool") != "codewords":
        return link.settings
    return link.settings.changed(start="placed", codewords=own, size=len(own) // 2)


def _start_name(offered: Settings) -> str:
    training = offered.training
    start = Training(training.size, training.start, training.codewords)
    return f"lesson {Settings(offered.data, start).key}"


def _score(lesson: Lesson, spot: Spot) -> None:
    asked = [number for number, screen in enumerate(lesson.screens, 1) if screen.ask]
    if spot.screen < len(lesson.screens) or len(asked) < 2:
        return
    first_answers: dict[int, bool] = {}
    for token, right in visit().answers.items():
        name, number, *_ = token.split("/")
        if name == spot.lesson:
            first_answers.setdefault(int(number), right)
    if not first_answers:
        return
    score = f"**Score: {sum(first_answers.values())} of {len(asked)}**"
    if left := len(asked) - len(first_answers):
        score += f", with {counted(left, 'question')} not answered"
    st.markdown(score)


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


def _steering(course: Course, spot: Spot) -> None:
    """Above the prose, so that the buttons stay put from screen to screen."""
    name, number = spot.lesson, spot.screen
    order = [(each, k + 1) for each, lesson in course.items() for k in range(len(lesson.screens))]
    at, count = order.index((name, number)), len(course[name].screens)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Previous", on_click=turn, args=order[at - 1], disabled=not at, key="previous")
        if at == len(order) - 1:
            st.button("The end", disabled=True, key="next")
        else:
            label = "Next" if number < count else "Next lesson"
            st.button(label, on_click=turn, args=order[at + 1], type="primary", key="next")
        st.caption(f"{number} of {count}", width="content")
        st.html(SCROLLING % at, width="content", unsafe_allow_javascript=True)
