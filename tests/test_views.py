"""Films, links, saved runs, sheets and charts."""

import csv
import io
import zipfile
import zlib
from dataclasses import replace
from urllib.parse import parse_qsl

import numpy as np
import pytest
from PIL import Image

import vqviz
from tests import oracle
from tests.conftest import ROOT, damaged, image_bytes
from vqviz.signals.toys import TOYS
from vqviz.studies.compare import METHODS, Comparison
from vqviz.views import pictures, reel, saved, sheets
from vqviz.views.charts import savings
from vqviz.views.datasets import load
from vqviz.views.film import make_film
from vqviz.views.links import PAGE, POSITION, read_address, read_link, write_link
from vqviz.views.scene import stage
from vqviz.views.settings import DEFAULTS, PARSERS, Settings, Upload
from vqviz.views.web_page import web_page
from vqviz.views.wire import pack, unpack

NOISE = np.random.RandomState(0).randint(0, 256, (10, 13)).astype(np.uint8)
ODD_IMAGE = replace(
    DEFAULTS["image"], data="upload", uploads=(Upload("a", image_bytes(NOISE)),), size=4
)


def scene_of(settings):
    return stage(settings, load(settings))


def tree_of(settings):
    return unpack(make_film(scene_of(settings)).content)


def table(text, **more):
    return Settings(data="upload", uploads=(Upload("t.csv", text.encode()),), **more)


@pytest.mark.parametrize(
    "settings",
    [
        *(Settings().with_data(name) for name in TOYS),
        Settings(size=1),
        Settings(count=2),
        Settings(size=5, refine=True, rules="tie+kim-kang", iterations=1),
        Settings(start="placed", codewords=(1.0, 1.0) * 3 + (1e6, 0.0)),
        Settings(delta=1e-100, size=4),
        Settings(versus="kmeans++"),
        Settings(data="drawn", points=(5.0, 5.0)),
        table("1\n2\n4\n9\n", size=2),
        table("1,1,1\n1,1,1\n"),
        table("1,2,3\n4,5,7\n0,0,1\n", size=2, standardise=True),
        ODD_IMAGE,
        replace(ODD_IMAGE, block="2x1", start="random"),
        replace(DEFAULTS["speech"], data="ru", size=8),
    ],
    ids=lambda settings: write_link(settings)[0][:60],
)
def test_any_run_makes_a_whole_film(settings):
    tree = tree_of(settings)
    for step in tree["steps"]:
        assert step["sentence"].endswith(".")
        assert "nan" not in step["sentence"].split()
        for look, each in zip(step["looks"], tree["reels"], strict=True):
            assert len(look["fixed"]) == each["books"][look["book"]]["size"]
            if look["labels"] is not None:
                assert (
                    each["frames"][look["labels"]]["labels"].max()
                    < each["books"][look["painted"]]["size"]
                )


def test_every_corner_of_a_voronoi_cell_is_nearest_to_its_codeword():
    (each,) = tree_of(Settings(data="spiral", size=23))["reels"]
    for frame in each["frames"]:
        errors = oracle.distances(
            frame["cells"]["corners"], each["books"][frame["book"]]["positions"]
        )
        owners = np.repeat(np.arange(errors.shape[1]), np.diff(frame["cells"]["offsets"]))
        near = errors.min(axis=1) < 1e7  # the rest close the outer cells
        assert errors[np.arange(len(errors)), owners][near] == pytest.approx(
            errors.min(axis=1)[near]
        )


def test_a_projection_has_no_cells_and_says_what_it_is():
    tree = tree_of(replace(DEFAULTS["speech"], data="ru", size=8))
    assert "projection" in tree["plane"]["title"]
    assert all(frame["cells"] is None for frame in tree["reels"][0]["frames"])


def test_the_captioned_psnr_is_that_of_the_picture_drawn():
    scene = scene_of(ODD_IMAGE)
    drawn = pictures.reconstruction(scene.dataset.tiling, scene.run.passes[-1])
    psnr = 10 * np.log10(255**2 / ((drawn - NOISE.astype(float)) ** 2).mean())
    assert f"PSNR {psnr:.2f} dB" in tree_of(ODD_IMAGE)["steps"][-1]["looks"][0]["caption"]


def test_exact_rules_share_their_steps():
    steps = [
        [(s["pass"], s["phase"]) for s in tree_of(Settings(rules=r))["steps"]]
        for r in ("full", "tie+fixed")
    ]
    assert steps[0] == steps[1]


def test_lockstep_marks_where_the_runs_part():
    steps = tree_of(replace(Settings().with_data("three"), rules="kim-kang", versus="full"))[
        "steps"
    ]
    assert [(s["pass"], s["parted"].tolist()) for s in steps if s.get("parting")] == [(1, [1])]
    assert not any(s.get("parting") for s in tree_of(Settings(versus="full"))["steps"])


def test_a_long_run_is_thinned_and_says_so(monkeypatch):
    monkeypatch.setattr(reel, "REEL_BYTES", 1)
    tree = tree_of(Settings())
    frames = tree["reels"][0]["frames"]
    assert tree["remarks"] == [f"4 of {len(frames)} passes are shown"]
    assert all(frames[step["looks"][0]["labels"]] for step in tree["steps"][3:])


@pytest.mark.parametrize(
    "settings",
    [
        Settings(
            data="ring", count=77, seed=3, size=5, start="kmeans++", rules="pde+kim-kang", alpha=0.1
        ),
        Settings(data="twelve", size=16, versus="tie", factor=2.5, stop="still", refine=True),
        Settings(data="drawn", points=(0.1, -2.0, 1e-7, 3.0), start="placed", codewords=(1.0, 2.0)),
        replace(DEFAULTS["image"], data="coffee", block="16x1", colour=True, delta=1.0),
    ],
)
def test_a_link_restores_its_settings(settings):
    query, warning = write_link(settings)
    link = read_link(dict(parse_qsl(query)), settings.source)
    assert (link.settings, link.complaints, warning) == (settings, [], "")


def test_a_version_1_link_still_gives_its_run():
    link = read_address(
        "/?v=1&data=spiral&count=300&seed=5&size=9&start=random&rules=tie+pde&pass=3&vector=7"
    )
    assert link.position == {"pass": 3, "vector": 7}
    assert scene_of(link.settings).run.distortion == pytest.approx(108.068592)


def test_a_mangled_link_says_which_parts():
    link = read_address("/?size=99999&data=camera&count=50&pass=x&start=placed&colur=1")
    assert link.settings == Settings(count=50)
    assert link.complaints[0].endswith("pass, data, size, codewords, colur.")


def test_what_cannot_travel_is_named():
    query, warning = write_link(table("1,2\n"))
    assert "upload" in warning
    assert "upload" in read_address(f"/?{query}").complaints[0]
    assert "too many" in write_link(Settings(data="drawn", points=(12.34,) * 9000))[1]


def test_no_link_can_crash_the_reader():
    rng = np.random.RandomState(0)
    values = [
        "",
        "0",
        "1",
        "-1",
        "nan",
        "inf",
        "1e999",
        "1,2",
        "1,2,3",
        "9" * 5000,
        "<b>",
        "٣",
        "tie+",
        "fast",
    ]
    for _ in range(500):
        query = {
            key: str(rng.choice(values)) for key in rng.choice([*PARSERS, *POSITION, *PAGE], 4)
        }
        link = read_link(query, None)
        assert (
            read_link(
                dict(parse_qsl(write_link(link.settings)[0])), link.settings.source
            ).complaints
            == []
        )


@pytest.mark.parametrize(
    "settings",
    [
        Settings(start="kmeans++", versus="kim-kang"),
        ODD_IMAGE,
        replace(DEFAULTS["speech"], data="it", which=3, size=4),
    ],
    ids=["points", "image", "speech"],
)
def test_a_saved_run_reopens_as_the_same_film(settings):
    scene = scene_of(settings)
    assert make_film(saved.open_scene(saved.scene_file(scene))).key == make_film(scene).key


def test_a_version_1_saved_run_still_opens():
    run = vqviz.load_run(ROOT / "tests/stored/version-1.vqrun")
    assert (len(run.passes), run.distortion) == (9, 38.73635056746033)


def test_a_damaged_saved_run_gets_a_clear_error():
    content = saved.scene_file(scene_of(Settings(count=20, size=3)))
    for seed in range(300):
        try:
            opened = saved.open_scene(damaged(content, seed))  # if only a spare bit was hit
            assert saved.scene_file(opened) == content
        except ValueError as error:
            assert any(word in str(error) for word in ("damaged", "empty", "version"))


def test_a_forged_saved_run_cannot_crash_the_reader():
    content = saved.scene_file(scene_of(replace(ODD_IMAGE, start="first")))
    junk = [None, "x", -1, 10**30, 0.5, [], {}, [1, 2, 3], np.zeros((2, 1))]
    paths = [(key,) for key in ("name", "vectors", "axes", "tiling", "sound", "runs")]
    paths += [
        ("tiling", "shape"),
        ("tiling", "block"),
        ("runs", 0, "start"),
        ("runs", 0, "options"),
    ]
    paths += [
        ("runs", 0, "options", key) for key in ("size", "method", "init", "stop", "refine", "delta")
    ]
    refused = 0
    for *parents, key in paths:
        for value in junk:
            node = tree = unpack(zlib.decompress(content[5:]))
            for parent in parents:
                node = node[parent]
            node[key] = value
            try:
                make_film(saved.open_scene(content[:5] + zlib.compress(pack(tree))))
            except ValueError:
                refused += 1
    assert refused > 100


def test_the_decision_log_is_every_decision(monkeypatch):
    run = scene_of(Settings(count=40, size=5)).run
    name, content = sheets.decision_log(run, 4)
    rows = [
        (int(v), int(k), fate, int(c), float(a), float(b))
        for v, k, fate, c, a, b in list(csv.reader(content.decode().splitlines()))[1:]
    ]
    assert rows == [
        (i, d.codeword, d.fate, d.components, d.value, d.bound)
        for i in range(40)
        for d in run.decisions(4, i)
    ]
    monkeypatch.setattr(sheets, "SPREADSHEET_ROWS", 1)
    monkeypatch.setattr(sheets, "BATCH", 35)
    assert zipfile.ZipFile(io.BytesIO(sheets.decision_log(run, 4)[1])).read(name) == content


def test_names_stay_text():
    assert sheets.csv_file(["=1+1", "@x"], [["-2.5%", -1]]).decode("utf-8-sig").split() == [
        "'=1+1,'@x",
        "-2.5%,-1",
    ]
    nasty = "</script><script>alert(1)</script>"
    settings = Settings(data="upload", uploads=(Upload(nasty, f"{nasty},y\n1,2\n3,4\n".encode()),))
    assert web_page(make_film(scene_of(settings))).count("<script") == 1


def test_web_pages_keep_to_their_size():
    assert len(web_page(make_film(scene_of(Settings())))) < 2 * 10**6
    film = make_film(scene_of(replace(DEFAULTS["image"], data="text", size=32)))
    assert 10**6 < len(web_page(film, limit=2 * 10**6)) <= 2 * 10**6
    with pytest.raises(ValueError, match="too large"):
        web_page(film, limit=10**5)


def test_picture_files():
    scene = scene_of(ODD_IMAGE)
    assert Image.open(
        io.BytesIO(pictures.training_gif(scene.dataset.tiling, scene.run))
    ).n_frames == len(scene.run.passes)
    atlas = np.asarray(
        Image.open(io.BytesIO(pictures.atlas_png(scene.dataset.tiling, scene.run.codebook)))
    )
    assert np.array_equal(atlas[1:33:8, 35:67:8].ravel(), np.rint(scene.run.codebook[1]))


def test_charts_are_valid_and_give_their_numbers():
    run = scene_of(Settings()).run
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
