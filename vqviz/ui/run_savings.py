"""Under a player: what the rules saved in the run on show."""

import streamlit as st

from vqviz.experiment.runs import Experiment
from vqviz.ui.state import Slot, visit
from vqviz.ui.widgets import show_charts


def savings(slot: Slot, experiment: Experiment) -> None:
    from vqviz.charts.savings import against_full_search, by_rule  # after the player is sent

    show_charts([against_full_search(experiment.counted()), by_rule(experiment.counted())])
    if st.button("Compare every method on this data", icon=":material/arrow_forward:"):
        visit().turn_to = "savings"
        st.rerun()
