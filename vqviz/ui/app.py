"""The frame around every page: navigation, style, and the link that the visitor came by."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path

import streamlit as st

from vqviz.experiment.links import PAGE_SOURCES
from vqviz.signals.files import ASSETS
from vqviz.ui import browser, state, work
from vqviz.ui.widgets import refusals

PAGES = {
    "": ("points", "2-D points"),
    "image": ("image", "Image"),
    "speech": ("speech", "Speech"),
    "savings": ("savings", "Savings"),
    "papers": ("papers", "Papers"),
    "lessons": ("lessons", "Lessons"),
}
HIDE_CONTROLS = "header, :has(> .st-key-controls), .st-key-controls { display: none !important }"
PRESENTING = (
    f"{HIDE_CONTROLS} html {{ font-size: 19px }} .block-container {{ padding-top: 0.5rem"
    " !important }"
)
BEGINNING = "[data-testid=stMainMenu] { display: none }"


def main() -> None:
    st.set_page_config(page_icon=str(ASSETS / "icon.svg"), layout="wide")
    st.logo(str(ASSETS / "logo.svg"))
    pages = {
        path: st.Page(_runner(module), title=title, url_path=path or module, default=not path)
        for path, (module, title) in PAGES.items()
    }
    page = st.navigation(list(pages.values()), position="top")
    source = PAGE_SOURCES.get(page.url_path)
    visit = state.begin(page.url_path, source)
    browser.prepare_page(source)
    st.html(f"<style>{_style()}{_mode(visit, source)}</style>")
    if visit.turn_to not in ("", PAGES[page.url_path][0]):
        browser.turn_page(next(pages[path] for path in PAGES if PAGES[path][0] == visit.turn_to))
        return
    visit.turn_to = ""
    work.reserve_status()
    if visit.unread:  # the browser is about to send the drawing that the link names
        return
    visit.note_what_is_said()
    with refusals():
        page.run()
    _rerun_on_reconnect()


def _mode(visit: state.Visit, source: str | None) -> str:
    if visit.presenting:
        return PRESENTING
    return BEGINNING if source and not visit.expanded else ""


def _runner(module: str) -> Callable[[], None]:
    """A page's imports wait for its first visit, so that the first picture comes sooner."""
    return lambda: import_module(f"vqviz.ui.pages.{module}").show()


@st.fragment(run_every=86_400)  # "1d" would load pandas, and delay the first picture
def _rerun_on_reconnect() -> None:
    """Streamlit reruns a page when a restarted server comes back only if the page has a timer."""


@cache
def _style() -> str:
    return Path(__file__).with_name("app.css").read_text("utf-8")
