"""Why vectors: quality against dimension, under Shannon's bound."""

from vqviz.charts.chart import Chart, axes, axis, curve
from vqviz.studies.dimensions import CORRELATIONS, DIMENSIONS, measure
from vqviz.wording.colours import BLUE, ORANGE, Mark


def against_dimension() -> Chart:
    traces = []
    for correlation, colour in zip(CORRELATIONS, (BLUE, ORANGE), strict=True):
        source = measure(correlation)
        name = f"correlation {correlation:g}" if correlation else "independent samples"
        bound = Mark(f"Shannon's bound, {name}", colour, "circle")
        traces += [
            curve(Mark(f"LBG, {name}", colour, "circle"), list(DIMENSIONS), list(source.snrs)),
            curve(bound, list(DIMENSIONS), [source.bound] * len(DIMENSIONS), "dash", dots=False),
        ]
    return Chart(
        "SNR against dimension, at one bit a sample",
        "Gaussian sources, tested on samples that training never saw. Higher is better.",
        traces,
        axes(axis("Samples in a vector", tickvals=list(DIMENSIONS)), axis("SNR (dB)"), height=440),
    )
