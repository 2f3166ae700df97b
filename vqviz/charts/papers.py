"""The figures of both papers, computed now."""

from collections.abc import Sequence

from vqviz.charts.chart import Chart, Spec, as_label, axes, axis, curve, log_axis
from vqviz.studies import kim_kang, published
from vqviz.studies.chen_hsieh import Reproduction, Row
from vqviz.studies.compare import Outcome
from vqviz.studies.report import Column, Report
from vqviz.wording.colours import GREEN, GREY, METHODS, RED, Mark

BLOCK_PIXELS = 16


def chen_hsieh_headline(table_4b: Sequence[Row], image: str, about: str) -> Chart:
    """Until our rows have been computed, it has only full search and the published values."""
    sizes = list(published.TABLE_4B)
    ours = METHODS["tie+pde"]._replace(label=f"Ours, on {as_label(image)}")
    theirs = Mark("Published, on Lena", RED, "circle-open")
    traces = [
        curve(METHODS["full"], sizes, [BLOCK_PIXELS * size for size in sizes]),
        curve(ours, [row.label for row in table_4b], [row.ours[0] for row in table_4b]),
        curve(theirs, sizes, [published.TABLE_4B[size][0] for size in sizes], "dash"),
    ]
    return Chart(
        "TIE and PDE against full search",
        "One iteration of LBG, as in their Table 4b. Lower is cheaper.",
        traces,
        axes(log_axis("Codebook size", sizes), log_axis("Multiplications per vector")),
        about,
    )


def chen_hsieh_figures(paper: Reproduction) -> list[Chart]:
    split, lbg = paper.curves("split"), paper.curves("lbg")
    sizes, iterations = log_axis("Codebook size", split["at"]), axis("Iteration, 256 codewords")
    cut = axis("Codewords cut by TIE (%)")
    summed = axis("Components per survivor", rangemode="tozero")

    def lines(curves: dict[str, list[float]], name: str) -> list[Spec]:
        colours = {"cut": METHODS["tie"].colour, "components": METHODS["pde"].colour}
        return [curve(Mark("Ours", colours.get(name, GREEN), "circle"), curves["at"], curves[name])]

    def level(label: str, at: list[float], value: float) -> list[Spec]:
        return [curve(Mark(label, GREY, "circle"), at, [value] * len(at), "dash", dots=False)]

    half = "Published, on Lena: about half"
    mean = "Published mean, on Lena"
    return [
        Chart(
            "Figure 1. TIE while splitting",
            "The larger the codebook, the more of it is out of reach.",
            lines(split, "cut"),
            axes(sizes, cut, height=300),
        ),
        Chart(
            "Figure 2a. PDE while splitting",
            "How many of the 16 components are summed for a codeword that survives TIE.",
            lines(split, "components") + level(half, split["at"], published.PDE_COMPONENTS),
            axes(sizes, summed, height=300),
        ),
        Chart(
            "Figure 2b. PDE in LBG",
            "The same in each iteration: lower means earlier exits.",
            lines(lbg, "components") + level(half, lbg["at"], published.PDE_COMPONENTS),
            axes(iterations, summed, height=300),
        ),
        Chart(
            "Figure 3a. TIE in LBG",
            "As vectors get nearer to their codewords, TIE cuts more.",
            lines(lbg, "cut") + level(mean, lbg["at"], published.TIE_CUTS_PERCENT),
            axes(iterations, cut, height=300),
        ),
        Chart(
            "Figure 3b. Distortion in LBG",
            "No iteration can raise the distortion.",
            lines(lbg, "distortion"),
            axes(iterations, axis("Squared error per block"), height=300),
        ),
    ]


def kim_kang_figure(outcomes: Sequence[Outcome], about: str) -> Chart:
    traces = []
    for outcome in outcomes:
        counts = [count / outcome.count for count in kim_kang.lbg_multiplications(outcome)]
        traces.append(curve(METHODS[outcome.method], list(range(1, len(counts) + 1)), counts))
    return Chart(
        "Figure 3. Each rule alone",
        "Every method runs from one start until nothing moves, and its total is the area under its"
        " line. Kim–Kang's run may be shorter or longer.",
        traces,
        axes(axis("Iteration"), axis("Multiplications per vector", rangemode="tozero")),
        about,
    )


def kim_kang_claim(outcomes: Sequence[Outcome], about: str) -> Report:
    """Full search's outcome comes first."""
    claims = {"kim-kang": published.KIM_KANG_SAVING_PERCENT}
    added = [100 * outcome.verdict.added_distortion for outcome in outcomes]
    columns = [
        Column("Method", [METHODS[outcome.method].label for outcome in outcomes]),
        Column("Saved, ours (%)", [100 * kim_kang.saving(o, outcomes[0]) for o in outcomes], ".1f"),
        Column("Saved, published (%)", [claims.get(outcome.method) for outcome in outcomes]),
        Column("Distortion added (%)", added, ".2f"),
        Column("Iterations", [len(outcome.fixed) for outcome in outcomes]),
        Column("First fixed after iteration", list(map(kim_kang.first_fixed, outcomes))),
    ]
    return Report("The claim beside ours", columns, about)


def kim_kang_table(outcome: Outcome, dimension: int, about: str) -> Report:
    counts = kim_kang.table_1(outcome, dimension)
    columns = [Column(heading, values, ",") for heading, values in counts.items()]
    return Report("Table 1. ΔT·ΔC against the counted work", columns, about)
