"""What the 2-D, image and speech pages share: controls, the player, and parts to open below it."""

import time
from collections.abc import Callable, Mapping

import streamlit as st

from vqviz.experiment.runs import Experiment
from vqviz.ui import controls, uploads
from vqviz.ui.player import current_experiment, show_player
from vqviz.ui.state import Slot, visit
from vqviz.ui.widgets import page_choice, refusals, show_notices

Part = tuple[str, Callable[[Slot, Experiment], None]]  # its label, and how to show it
FOLLOWING = ("hear", "frames")  # the parts that show what the player stands on
HEAD_START = 0.1  # seconds for the browser to draw a new run, before the charts below hold it up


def explore(source: str, parts: Mapping[str, Part]) -> None:
    slot = visit().slots[source]
    controls.player_row(slot)
    with st.container(gap="xsmall"):  # always there, so that a message does not remount the player
        experiment = current_experiment(slot)
        _check_selection(slot, experiment)
        visit().note_what_is_said()
        show_notices()
        uploads.what_was_read(experiment.dataset.notes)
        controls.smaller_copy(slot, experiment.dataset.reduced)

    tab = visit().page.get(f"{source}-tab", visit().page.get("tab"))
    follows = (tab if tab in parts else next(iter(parts))) in FOLLOWING
    # Loading Plotly holds the browser up, and counting a run holds up the player's questions.
    # So on a first visit, the parts below wait until the player has drawn and asks for them.
    first, new = source not in visit().played, slot.sent != experiment.trained
    show_player(source, {"tab": tab if tab in list(parts)[1:] else None}, follows=follows or first)
    if visit().presenting or slot.empty or first:
        return
    if new:
        time.sleep(HEAD_START)
    st.divider()
    labels = {name: label for name, (label, _) in parts.items()}
    chosen = page_choice(f"{source}-tab", "Show", labels) if len(parts) > 1 else next(iter(parts))
    with refusals():
        parts[chosen][1](slot, experiment)


def _check_selection(slot: Slot, experiment: Experiment) -> None:
    """A link's selection can be checked only once its run exists."""
    limits = {"vector": len(experiment.run.vectors), "codeword": len(experiment.run.codebook)}
    place = slot.goto["place"] if slot.goto and slot.last_good is slot.settings else {}
    for key in [key for key, limit in limits.items() if place.get(key, 0) >= limit]:
        if not slot.sent:
            visit().notices.append(f"This run has no {key} {place[key]}, so nothing is selected.")
        del place[key]
