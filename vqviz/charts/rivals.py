"""The rivals of pruning: what each search costs, and what it loses."""

import numpy as np

from vqviz.charts.chart import FONT, Chart, axes, axis, curve, log_axis
from vqviz.experiment.runs import Experiment
from vqviz.studies.rivals import gain
from vqviz.studies.trade_off import trade_off
from vqviz.wording.colours import GREEN, GREY, INDIGO, RED, SKY, Mark
from vqviz.wording.words import number

MARKS = {
    "full": Mark("Full search", GREY, "circle"),
    "encoding": Mark("TIE + PDE, on new vectors", INDIGO, "cross"),
    "training": Mark("Exact rules, in training", GREEN, "star"),
    "tree": Mark("Tree", RED, "triangle-up"),
    "two-stage": Mark("Two stages", SKY, "square"),
}


def quality_against_work(experiment: Experiment) -> Chart:
    vectors, costs = experiment.run.vectors, trade_off(experiment.run)
    if not all(cost.distortion and cost.multiplications for cost in costs.values()):
        raise ValueError("To compare these, use at least 2 codewords, and fewer than the vectors.")
    if experiment.dataset.tiling:
        quality, power = "PSNR (dB)", 255.0**2 * vectors.shape[1]
    else:
        quality, power = "SNR (dB)", float(vectors.var(axis=0).sum())
    points = {
        name: (cost.multiplications, gain(cost.distortion, power)) for name, cost in costs.items()
    }
    traces = [
        curve(MARKS[name], [x], [y], mode="markers+text", text=[number(x, 3)], textfont=FONT)
        | {"marker": {"color": MARKS[name].colour, "symbol": MARKS[name].shape, "size": 16}}
        | {"textposition": "top center", "cliponaxis": False}
        for name, (x, y) in points.items()
    ]
    decibels = np.array([y for _, y in points.values()])
    return Chart(
        "Quality against work",
        "Left is cheaper and up is better. Pruning loses nothing. It saves most in training, "
        "where each vector starts from its last cell.",
        traces,
        axes(
            log_axis("Multiplications for each vector"),
            axis(quality, range=[decibels.min() - 0.5, decibels.max() + 0.5]),
            height=440,
        ),
    )
