import pytest

from tests.examples import experiment_of
from vqviz.charts import savings
from vqviz.experiment.settings import Settings
from vqviz.studies.compare import METHODS, Comparison


def test_charts_are_valid_and_give_their_numbers():
    run = experiment_of(Settings()).run
    comparison = Comparison(run.vectors, {"size": 16}, None)
    outcomes = [comparison.outcome(method) for method in METHODS]
    charts = [
        savings.against_full_search(run),
        savings.by_rule(run),
        savings.totals(outcomes, "paper"),
    ]
    charts += [savings.per_pass(outcomes, "exact", "additions"), savings.funnel(outcomes)]
    charts += [
        savings.pde_stops(outcomes),
        savings.fixed_map(outcomes[4]),
        savings.clock(outcomes, 0.1),
    ]
    for chart in charts:
        figure = type(chart.figure())(chart.figure().to_dict())  # this time Plotly checks it
        assert figure.layout.xaxis.title.text and figure.layout.yaxis.title.text
        assert len(chart.csv().splitlines()) > len(chart.traces)
    assert sum(charts[1].traces[0]["x"]) == pytest.approx(100 - charts[0].traces[0]["x"][0])
