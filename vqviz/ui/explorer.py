"""What the 2-D, image and speech pages share: controls, the player, and parts to open below it."""

import time
from collections.abc import Callable, Mapping

import streamlit as st

from vqviz.experiment.runs import Experiment
from vqviz.player.film import Film
from vqviz.ui import controls, uploads
from vqviz.ui.player import current_film, show_player
from vqviz.ui.state import Slot, visit
from vqviz.ui.widgets import page_choice, refusals, show_notices

Part = tuple[str, Callable[[Slot, Experiment], None]]  # its label, and how to show it


def explore(source: str, parts: Mapping[str, Part]) -> None:
    slot = visit().slots[source]
    controls.player_row(slot)
    with st.container(gap="xsmall"):  # always there, so that a message does not remount the player
        film = current_film(slot)
        _check_position(slot, film)
        show_notices()
        uploads.what_was_read(film.experiment.dataset.notes)
        controls.smaller_copy(slot, film.experiment.dataset.reduced)

    tab = visit().page.get(f"{source}-tab", visit().page.get("tab"))
    show_player(source, {"tab": tab if tab in list(parts)[1:] else None})
    if visit().presenting:
        return
    if not st.session_state.get("has_charts"):
        time.sleep(0.4)  # loading Plotly holds the browser up, so let the first picture go ahead
        st.session_state["has_charts"] = True
    st.divider()
    labels = {name: label for name, (label, _) in parts.items()}
    chosen = page_choice(f"{source}-tab", "Show", labels) if len(parts) > 1 else next(iter(parts))
    with refusals():
        parts[chosen][1](slot, film.experiment)


def _check_position(slot: Slot, film: Film) -> None:
    """A link's step and selection can be checked only once its run exists."""
    run = film.experiment.run
    limits = {"pass": film.last_pass + 1, "vector": len(run.vectors), "codeword": len(run.codebook)}
    place = slot.goto["place"] if slot.goto else {}
    for key in [key for key, limit in limits.items() if place.get(key, 0) >= limit]:
        visit().notices.append(f"This run has no {key} {place.pop(key)}, so the default is used.")
