"""Our JavaScript, as Streamlit components. player/web/hosts/ is the other end."""

from typing import Any

import streamlit as st

from vqviz.experiment.drawing import read_drawing
from vqviz.player import bundle
from vqviz.ui.state import visit

# A component's code travels with every message. So the script is a component of its own, sent once
# for a page, and the others wait for it.
SCRIPT = """globalThis.vqviz ??= {}.components;
dispatchEvent(new Event("vqviz"));
export default () => {{}};"""
WAITER = """if (!globalThis.vqviz) await new Promise((done) => addEventListener("vqviz", done));
export default (component) => globalThis.vqviz.{}(component);"""


@st.cache_resource(show_spinner=False)
def component(name: str) -> Any:
    script = (
        SCRIPT.format(bundle.script("hosts/app.js")) if name == "script" else WAITER.format(name)
    )
    style = bundle.style() if name == "player" else None
    return st.components.v2.component(f"vqviz_{name}", js=script, css=style)


def prepare_page(source: str | None) -> None:
    """Sends the script, and trades the visitor's drawing with their browser's storage."""
    here = visit()
    stored = (st.session_state.get("drawing") or {}).get("stored")
    if stored and not (here.has_drawn or here.restored):
        here.restore(read_drawing(stored), source)
    drawing = here.drawing.text() if here.has_drawn else None
    with st.container(key="unseen"):
        component("script")(key="script")
        heard = here.has_drawn or here.restored
        data = {"drawing": drawing, "heard": heard, "awaited": bool(here.unread)}
        component("drawing")(data=data, key="drawing", on_stored_change=lambda: None)


def turn_page(page: st.Page) -> None:
    """The browser follows a hidden link.

    After `st.switch_page`, a post already on its way from the old page would wreck the new one.
    """
    with st.container(key="unseen-link"):
        st.page_link(page)
        component("link")(key="link")
