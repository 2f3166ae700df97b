"""/papers: both papers' tables and figures, computed now, beside what they published."""

from vqviz.ui import controls
from vqviz.ui.pages import chen_hsieh, kim_kang
from vqviz.ui.player import keep_address
from vqviz.ui.state import visit
from vqviz.ui.subject import linked
from vqviz.ui.widgets import one_line, page_choice, refusals, saved_run

TABS = {"chen-hsieh": "Chen & Hsieh, 1991", "kim-kang": "Kim & Kang, 2005"}
SOURCES = {"speech": "Speech", "image": "Image"}


def show() -> None:
    with controls.row(), one_line():
        tab = page_choice("papers-tab", "Paper", TABS, label_visibility="visible")
        source = "image"
        if tab == "kim-kang":
            source = page_choice(
                "papers-source", "Source", SOURCES, "source", label_visibility="visible"
            )
        slot = visit().slots[source]
        if slot.opened:
            saved_run(slot)
        else:
            controls.data(slot)
            if tab == "kim-kang":
                controls.codebook(slot)
    keep_address(linked(slot), source=source, tab=tab)
    with refusals():
        if tab == "chen-hsieh":
            chen_hsieh.show(slot)
        else:
            kim_kang.show(slot)
