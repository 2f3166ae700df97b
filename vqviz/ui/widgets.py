"""Small parts that every page uses."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import streamlit as st

from vqviz.exports.csv_files import report_csv
from vqviz.player import bundle
from vqviz.studies.report import Report
from vqviz.ui import work
from vqviz.ui.state import Slot, visit
from vqviz.wording.glossary import explained

if TYPE_CHECKING:
    from vqviz.charts.chart import Chart

MOST_ROWS_IN_SIGHT = 24
PLOT_CONFIG = {"displayModeBar": False}


def plain(text: object) -> str:
    """For wherever Streamlit reads Markdown: a file's name must stay text.

    A word joiner after each mark also defeats what is matched after parsing, like :smile: or a URL.
    """
    escaped = re.sub(r"[!-/:-@\[-`{-~]", lambda mark: "\\" + mark[0], " ".join(str(text).split()))
    return re.sub(r"(\\[:@]|www)(?=\S)", "\\1\u2060", escaped)


@contextmanager
def refusals() -> Iterator[None]:
    """Bad input ends the block with its message, and the page goes on."""
    try:
        yield
    except ValueError as error:
        work.show_refusal(error)


def show_notices() -> None:
    """They stay until the page or its run changes, because the player reruns a page unasked."""
    here = visit()
    runs = [(slot.settings.key, slot.opened, slot.goto) for slot in here.slots.values()]
    showing = here.path, runs
    shown_with, notices, errors = st.session_state.get("notices", (None, [], []))
    if here.notices or here.errors or shown_with != showing:
        notices, errors, here.notices, here.errors = here.notices, here.errors, [], []
        st.session_state["notices"] = showing, notices, errors
    for notice in notices:
        st.warning(plain(notice))
    for error in errors:
        st.error(plain(error))


def synced(
    widget: Callable[..., Any],
    name: str,
    value: Any,
    store: Callable[[Any], None],
    label: str,
    *args: Any,
    **more: Any,
) -> None:
    """A widget that shows `value` and hands changes to `store`.

    If the value has changed by other means the widget is made anew, which works even while it is
    out of sight in a closed popover.
    """
    editions = st.session_state.setdefault("editions", {})
    if widget is st.selectbox:  # it would go on showing the old label of an unchanged value
        name += str(hash(tuple(map(more["format_func"], args[0]))))
    if st.session_state.get(f"{name}-{editions.setdefault(name, 0)}", value) != value:
        editions[name] += 1
    key = f"{name}-{editions[name]}"
    if widget is st.selectbox:
        more["index"] = list(args[0]).index(value)
    else:
        more["default" if widget in (st.segmented_control, st.multiselect) else "value"] = value

    def hand_over() -> None:
        """The browser can send again the value of a widget that has gone. That is no change."""
        nonlocal value
        if st.session_state.get(key, value) != value:
            value = st.session_state[key]
            store(value)

    widget(label, *args, key=key, on_change=hand_over, **more)


def kept(widget: Callable[..., Any], key: str, *args: Any, **more: Any) -> Any:
    """A widget whose value outlives a visit to another tab or page."""
    return widget(*args, key=key, persist_state="session", **more)


def page_choice(
    name: str, label: str, options: Mapping[str, str], link_key: str = "tab", **more: Any
) -> str:
    """One of a few, kept in the link. Only the chosen part of a page is computed."""
    page = visit().page
    if name not in page:
        asked = page.pop(link_key, None)
        page[name] = asked if asked in options else next(iter(options))
    more = {"label_visibility": "collapsed", "format_func": options.get, "required": True} | more
    synced(
        st.segmented_control,
        name,
        page[name],
        lambda value: page.update({name: value}),
        label,
        list(options),
        wrap=False,
        **more,
    )
    return page[name]


def download(label: str, name: str, make: Callable[[], bytes | str], **more: Any) -> None:
    """The file is made only when it is asked for."""
    st.download_button(label, make, name, on_click="ignore", icon=":material/download:", **more)


def caption(text: str) -> None:
    """Plain text, whose terms explain themselves."""
    st.caption(explained(plain(text)), unsafe_allow_html=True)


def note(title: str, text: str) -> None:
    with st.container(border=True):
        st.markdown(f"**{plain(title)}**  \n{explained(plain(text))}", unsafe_allow_html=True)


def one_line() -> Any:
    """For controls. On a phone they scroll sideways, so that the picture stays in sight."""
    return st.container(horizontal=True, wrap=False, vertical_alignment="bottom", gap="xsmall")


def saved_run(slot: Slot) -> None:
    """In place of the controls, while a saved run is open."""
    assert slot.opened
    st.markdown(plain(f"The saved run {slot.opened.name}"), width="content")
    st.button("Close it", on_click=slot.change)


@st.cache_resource(show_spinner=False)
def _picture_buttons() -> Any:
    entry = Path(__file__).with_name("chart_buttons.js")
    return st.components.v2.component(
        "vqviz_chart_buttons",
        html='<button value="svg">SVG</button><button value="png">PNG</button>',
        css=entry.with_suffix(".css").read_text("utf-8"),
        js=f"export default {bundle.script(str(entry))}.mount;",
    )


def _file_stem(title: str) -> str:
    return re.sub(r"\W+", "-", title.lower()).strip("-")


def _heading(title: str, make_csv: Callable[[], bytes]) -> Any:
    """A row with a title and its CSV."""
    stem = _file_stem(title)
    row = st.container(horizontal=True, vertical_alignment="center", wrap=False, gap="xsmall")
    with row:
        st.markdown(f"#### {plain(title)}", width="stretch", anchors=False)
        download("CSV", f"{stem}.csv", make_csv, key=f"csv-{stem}", type="tertiary")
    return row


def _reading(text: str, about: str) -> None:
    caption(f"{text} Data: {about}" if about else text)


def show_chart(chart: "Chart") -> None:
    stem = _file_stem(chart.title)
    with st.container(gap=None, key=f"chart-{stem}"):
        with _heading(chart.title, chart.csv):
            names = {"title": chart.title, "about": chart.about, "name": stem}
            _picture_buttons()(data=names, key=f"save-{stem}", width="content")
        st.plotly_chart(
            chart.figure(visit().presenting),
            key=f"plot-{stem}",
            config=PLOT_CONFIG,
            alt=chart.reading,
        )
        _reading(chart.reading, chart.about)


def show_unfinished(place: Any, chart: "Chart") -> None:
    """In an `st.empty`, while the rest of the chart is computed. It cannot be saved yet."""
    with place.container(gap=None):
        st.markdown(f"#### {plain(chart.title)}", anchors=False)
        st.plotly_chart(chart.figure(visit().presenting), config=PLOT_CONFIG, alt=chart.reading)


def show_charts(charts: Sequence["Chart"], across: int = 2) -> None:
    for first in range(0, len(charts), across):
        for column, chart in zip(st.columns(across, gap="medium"), charts[first:], strict=False):
            with column:
                show_chart(chart)


def show_table(report: Report, reading: str = "") -> None:
    cells = {
        plain(column.heading): [plain(re.sub(r"^-", "−", cell)) for cell in column.printed()]
        for column in report.columns
    }
    is_long = len(report.columns[0].values) > MOST_ROWS_IN_SIGHT
    with st.container(gap=None):
        _heading(report.title, lambda: report_csv(report))
        st.table(cells, border="horizontal", hide_index=True, height=400 if is_long else "content")
        _reading(reading, report.about)
