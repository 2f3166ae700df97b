"""What the rules saved in the run on show."""

from dataclasses import replace

import streamlit as st

from vqviz.charts.chart import Chart
from vqviz.charts.savings import against_full_search, by_rule
from vqviz.experiment.runs import Experiment
from vqviz.ui import work
from vqviz.ui.state import Slot, visit
from vqviz.ui.subject import cost_of, subject_of
from vqviz.ui.widgets import show_charts


def show(slot: Slot, experiment: Experiment) -> None:
    subject = subject_of(slot, experiment)

    def count() -> list[Chart]:
        with work.working("Counting"):
            run = experiment.counted()
            return [against_full_search(run), by_rule(run)]

    # To find what TIE adds, every pass is searched without it.
    cost = cost_of(subject.dataset.vectors.shape, subject.recipe | {"method": "pde"})
    charts = work.remembered(("run savings", experiment.key), count, cost)
    show_charts([replace(chart, about=subject.about) for chart in charts])
    if st.button("Compare every method on this data", icon=":material/arrow_forward:"):
        visit().page["savings-tab"], visit().turn_to = "methods", "savings"
        st.rerun()
