"""Small parts that every page uses."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import streamlit as st

from vqviz.exports.csv_files import csv_file
from vqviz.ui.state import visit

if TYPE_CHECKING:
    from vqviz.charts.chart import Chart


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
        st.error(plain(error))


def show_notices() -> None:
    for notice in visit().notices:
        st.warning(plain(notice))
    for error in visit().errors:
        st.error(plain(error))
    visit().notices, visit().errors = [], []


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
    widget(label, *args, key=key, on_change=lambda: store(st.session_state[key]), **more)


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
        **more,
    )
    return page[name]


def download(label: str, name: str, make: Callable[[], bytes | str], **more: Any) -> None:
    """The file is made only when it is asked for."""
    st.download_button(label, make, name, on_click="ignore", icon=":material/download:", **more)


def _heading(title: str, make_csv: Callable[[], bytes] | None) -> None:
    name = re.sub(r"\W+", "-", title.lower()).strip("-")
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.markdown(f"#### {plain(title)}", width="stretch", anchors=False)
        if make_csv:
            download("CSV", f"{name}.csv", make_csv, key=f"csv-{name}", type="tertiary")


def show_chart(chart: "Chart") -> None:
    with st.container(gap=None):
        _heading(chart.title, chart.csv)
        st.caption(plain(chart.reading))
        config = {"displayModeBar": False}
        st.plotly_chart(
            chart.figure(), key=f"chart-{chart.title}", config=config, alt=chart.reading
        )


def show_charts(charts: Sequence["Chart"], across: int = 2) -> None:
    for first in range(0, len(charts), across):
        for column, chart in zip(st.columns(across, gap="medium"), charts[first:], strict=False):
            with column:
                show_chart(chart)


def show_table(title: str, columns: Mapping[str, Sequence[Any]], partial: bool = False) -> None:
    """A partial one, which is still filling in, offers no CSV yet."""
    rows = list(zip(*columns.values(), strict=True))
    with st.container(gap=None):
        _heading(title, None if partial else lambda: csv_file(list(columns), rows))
        if len(rows) > 24:
            st.dataframe(dict(columns), hide_index=True, height=360)
        else:
            cells = {
                plain(name): [plain(cell) for cell in column] for name, column in columns.items()
            }
            st.table(cells, border="horizontal", hide_index=True)


def as_columns(rows: Sequence[Mapping[str, Any]]) -> dict[str, list[Any]]:
    return {name: [row[name] for row in rows] for name in rows[0]}
