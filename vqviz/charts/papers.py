"""The figures of both papers, computed now."""

from collections.abc import Sequence

from vqviz.charts.chart import Chart, axes, axis, curve, log_axis
from vqviz.studies import kim_kang, published
from vqviz.studies.chen_hsieh import Reproduction
from vqviz.studies.compare import Outcome
from vqviz.wording.colours import BLUE, GREEN, GREY, METHODS, ORANGE, Mark


def chen_hsieh_figures(paper: Reproduction) -> list[Chart]:
    split, lbg = paper.curves("split"), paper.curves("lbg")
    sizes, iterations = log_axis("Codebook size", split["at"]), axis("LBG iteration, 256 codewords")
    cut, summed = (
        axis("Matchings cut by TIE (%)"),
        axis("Components per survivor", rangemode="tozero"),
    )

    def figure(title: str, reading: str, x: dict, y: dict, *lines: tuple) -> Chart:
        at = (split if x is sizes else lbg)["at"]
        (colour, ours), *theirs = lines
        traces = [curve(Mark("Ours", colour, "circle"), at, ours)]
        traces += [
            curve(Mark(name, GREY, "circle"), at, [level] * len(at), "dash", False)
            for name, level in theirs
        ]
        return Chart(title, reading, traces, axes(x, y, height=300))

    half = ("Published: about half", published.PDE_COMPONENTS)
    mean = ("Published mean", published.TIE_CUTS_PERCENT)
    return [
        figure(
            "Figure 1. TIE while splitting",
            "The larger the codebook, the more of it is out of reach.",
            sizes,
            cut,
            (BLUE, split["cut"]),
        ),
        figure(
            "Figure 2a. PDE while splitting",
            "How many of the 16 components are summed for a codeword that survives TIE.",
            sizes,
            summed,
            (ORANGE, split["components"]),
            half,
        ),
        figure(
            "Figure 2b. PDE in LBG",
            "The same in each iteration: lower means earlier exits.",
            iterations,
            summed,
            (ORANGE, lbg["components"]),
            half,
        ),
        figure(
            "Figure 3a. TIE in LBG",
            "As vectors get nearer to their codewords, TIE's circles shrink.",
            iterations,
            cut,
            (BLUE, lbg["cut"]),
            mean,
        ),
        figure(
            "Figure 3b. Distortion in LBG",
            "No iteration can raise it.",
            iterations,
            axis("Squared error per block"),
            (GREEN, lbg["distortion"]),
        ),
    ]


def kim_kang_figure(outcomes: Sequence[Outcome]) -> Chart:
    traces = []
    for outcome in outcomes:
        counts = [count / outcome.count for count in kim_kang.lbg_multiplications(outcome)]
        traces.append(curve(METHODS[outcome.method], list(range(1, len(counts) + 1)), counts))
    return Chart(
        "Figure 3. TIE, PDE and the fixed-codeword rule",
        "A method's total is the area under its line. Kim–Kang's run may be shorter or longer.",
        traces,
        axes(
            axis("LBG iteration"),
            axis("Multiplications per vector", rangemode="tozero"),
            height=420,
        ),
    )
