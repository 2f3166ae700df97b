"""What the rules of one run saved."""

from collections import Counter
from dataclasses import astuple

import numpy as np

from vqviz.charts.chart import DOWNWARDS, Chart, axes, axis, labelled_bars
from vqviz.lbg.record.counting import OPERATIONS
from vqviz.lbg.record.run import Run
from vqviz.lbg.rules import RULES
from vqviz.wording import words
from vqviz.wording.colours import GREEN, GREY

HEIGHT = 260


def against_full_search(run: Run) -> Chart:
    ours = np.sum([astuple(p.ops()) for p in run.training], axis=0)
    full = np.sum([astuple(p.full_search_ops()) for p in run.training], axis=0)
    made = full > 0  # with one codeword, full search compares nothing
    names = [name.capitalize() for name in np.array(OPERATIONS)[made]]
    shares = (100 * ours[made] / full[made]).tolist()
    texts = [words.percent(share / 100) for share in shares]
    traces = [
        labelled_bars(words.run_label(run), GREEN, names, shares, texts),
        labelled_bars(
            "Full search", GREY, names, [100] * len(names), [f"{n:,}" for n in full[made]]
        ),
    ]
    return Chart(
        "Operations against full search",
        "All the training passes of this run, overhead included: a shorter bar is less work.",
        traces,
        axes(
            axis("Share of full search (%)", range=[0, 1.55 * max(100, *shares)]),
            axis("Operation", **DOWNWARDS),
            height=HEIGHT,
        ),
    )


def by_rule(run: Run) -> Chart:
    """Each rule is credited only with what the others would not have saved without it."""
    added: Counter[str] = Counter()
    for p in run.training:
        added.update({name: saving.multiplications for name, saving in p.added().items()})
    full = sum(p.full_search_ops().multiplications for p in run.training)
    names = [*(RULES[name].label for name in added), "Together"]
    colours = [*(RULES[name].fate.colour for name in added), GREEN]
    shares = [*(count / full for count in added.values()), words.saved_share(*run.training)]
    percents, texts = [100 * share for share in shares], list(map(words.percent, shares))
    lowest = min(0, *percents)
    return Chart(
        "What each rule adds to the others",
        "A rule's bar is the saving that would be lost without it, after its overhead. Several"
        " rules can cut the same distance, so together they can save more than their bars' sum.",
        [labelled_bars("Saved", colours, names, percents, texts)],
        axes(
            axis("Multiplications saved (% of full search)", range=[_room_left(lowest), 125]),
            axis("Rule", **DOWNWARDS),
            height=HEIGHT,
        ),
    )


def _room_left(lowest: float) -> float:
    """A loss is drawn leftwards, and its label needs room."""
    return 1.3 * lowest - 30 if lowest else 0
