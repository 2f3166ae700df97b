"""What a lesson's `chart:` line can name."""

from collections.abc import Callable

from vqviz.charts.chart import Chart
from vqviz.charts.dimensions import against_dimension
from vqviz.charts.rivals import quality_against_work
from vqviz.charts.savings import against_full_search, by_rule
from vqviz.experiment.runs import Experiment

CHARTS: dict[str, Callable[[Experiment], list[Chart]]] = {
    "savings": lambda shown: [against_full_search(shown.counted()), by_rule(shown.counted())],
    "rivals": lambda shown: [quality_against_work(shown)],
    "dimension": lambda shown: [against_dimension()],
}
