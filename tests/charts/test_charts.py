import numpy as np
import pytest

import vqviz
from tests.exports.test_files import rows_of
from vqviz.charts import image, methods, papers, savings, speech, sweeps
from vqviz.signals import audio, lpc
from vqviz.signals.toys import toy
from vqviz.studies import compression, speakers
from vqviz.studies.chen_hsieh import Reproduction
from vqviz.studies.compare import METHODS, Comparison
from vqviz.studies.sweeps import SWEPT_METHODS, SweepPoint

BLOBS = toy("blobs", 600)
NASTY = "<b>A & B</b>"


def multiplications(method, size=16):
    return sum(p.ops().multiplications for p in vqviz.train(BLOBS, size, method).training)


def sweep_point(at, tie):
    return SweepPoint(at, {"exact": dict.fromkeys((*SWEPT_METHODS, "table"), tie)})


def every_chart():
    run = vqviz.train(BLOBS, 16, "tie+pde+fixed")
    yield from (savings.against_full_search(run), savings.by_rule(run))
    comparison = Comparison(BLOBS, {"size": 16}, None)
    outcomes = [comparison.outcome(method) for method in METHODS]
    yield methods.totals(outcomes, "paper", "comparisons", "")
    yield methods.per_pass(outcomes, "exact", "additions", "")
    yield from (methods.clock(outcomes, 0.1, ""), papers.kim_kang_figure(outcomes, ""))
    yield sweeps.sweep([sweep_point(2, 0.5), sweep_point(4, 2)], "exact", "Codebook size", "")

    pixels = np.random.RandomState(0).randint(0, 256, (96, 96)).astype(np.uint8)
    paper = Reproduction(pixels)
    yield papers.chen_hsieh_headline(paper.table_4b().rows, "Noise", "")
    yield from papers.chen_hsieh_figures(paper)
    figures = compression.figures(pixels, compression.compress(pixels, (4, 4), 4, "split"))
    yield image.rate_distortion([image.RatePoint((4, 4), 4, figures)], [], [(5, 1, 20)], True, "")

    analysis = lpc.analyse(*audio.read_audio(audio.bundled("en", "a")))
    yield from speech.frame_analysis(analysis, 3, "")
    voices = {"A": [analysis.cepstra], "B": [analysis.cepstra + 1]}
    yield speech.confusion_matrix(speakers.identify(voices, voices, 2, "fixed"), "")


def test_every_chart_is_valid_and_its_csv_has_numbers_under_its_axis_titles():
    for chart in every_chart():
        type(chart.figure())(chart.figure().to_dict())  # this time Plotly checks it
        header, *rows = rows_of(chart.csv())
        for each in (chart.layout["xaxis"], chart.layout["yaxis"]):
            assert each["title"]["text"].removesuffix(" (log scale)") in header, chart.title
        assert rows and all(np.isfinite(float(row[2])) for row in rows), chart.title


def test_a_rule_is_credited_only_with_what_it_adds():
    chart = savings.by_rule(vqviz.train(BLOBS, 16, "tie+pde+fixed"))
    full, together = multiplications("full"), multiplications("tie+pde+fixed")
    without = {"TIE": "pde+fixed", "PDE": "tie+fixed", "Fixed": "tie+pde", "Together": "full"}
    assert {rule: float(share) for _, rule, share in rows_of(chart.csv())[1:]} == pytest.approx(
        {rule: 100 * (multiplications(rest) - together) / full for rule, rest in without.items()}
    )


@pytest.mark.parametrize(("method", "size"), [("full", 4), ("tie", 1), ("tie", 500)])
def test_every_bar_of_a_runs_savings_is_in_sight(method, size):
    run = vqviz.train(BLOBS, size, method)
    for chart in (savings.against_full_search(run), savings.by_rule(run)):
        low, high = chart.layout["xaxis"]["range"]
        assert all(low <= x < high for trace in chart.traces for x in trace["x"])


def test_a_speakers_name_stays_text_in_the_chart_and_its_csv():
    chart = speech.fit_of_each_speaker({"Me": 0.5, NASTY: 0.25}, "a.wav.")
    assert "<" not in chart.traces[0]["y"][0]
    assert rows_of(chart.csv())[:2] == [
        ["Series", "Speaker", "Distortion (squared error per frame)", "Data"],
        ["Recording", NASTY, "0.25", "a.wav."],
    ]


@pytest.mark.parametrize(
    ("shares", "said"),
    [
        ({2: 0.5}, "pays at 2."),
        ({2: 1.5}, "does not pay at 2."),
        ({2: 0.5, 4000: 0.9}, "pays from 2 to 4,000."),
        ({10: 0.5, 1000: 2}, "stops paying at about 100."),
        ({10: 2, 1000: 0.5}, "starts paying at about 100."),
    ],
)
def test_a_sweep_says_where_the_table_pays(shares, said):
    points = [sweep_point(*point) for point in shares.items()]
    assert sweeps.finding(points, "exact") == f"TIE's table {said}"
