from urllib.parse import parse_qsl

import numpy as np
import pytest

from tests.examples import experiment_of, read_address, table
from vqviz.experiment.drawing import Drawing, read_drawing
from vqviz.experiment.links import PAGE, POSITION, read_link, write_link
from vqviz.experiment.settings import DEFAULTS, Settings
from vqviz.experiment.values import PARSERS


@pytest.mark.parametrize(
    "settings",
    [
        Settings().changed(
            data="ring", count=77, seed=3, size=5, start="kmeans++", rules="pde+kim-kang", alpha=0.1
        ),
        Settings().changed(
            data="twelve", size=16, versus="tie", factor=2.5, stop="still", refine=True
        ),
        Settings().changed(
            data="drawn", points=(0.1, -2.0, 1e-7, 3.0), start="placed", codewords=(1.0, 2.0)
        ),
        DEFAULTS["image"].changed(data="coffee", block="16x1", colour=True, delta=1.0),
    ],
)
def test_a_link_restores_its_settings(settings):
    query, warning = write_link(settings)
    link = read_link(dict(parse_qsl(query)), settings.data.source)
    assert (link.settings, link.complaints, warning) == (settings, [], "")


def test_a_version_1_link_still_gives_its_run():
    link = read_address(
        "/?v=1&data=spiral&count=300&seed=5&size=9&start=random&rules=tie+pde&pass=3&vector=7"
    )
    assert link.position == {"pass": 3, "vector": 7}
    assert experiment_of(link.settings).run.distortion == pytest.approx(108.068592)


def test_a_mangled_link_says_which_parts():
    link = read_address("/?size=99999&data=camera&count=50&pass=x&start=placed&colur=1")
    assert link.settings == Settings().changed(count=50)
    assert link.complaints[0].endswith("pass, data, size, codewords, colur.")


def test_what_cannot_travel_is_named():
    query, warning = write_link(table("1,2\n"))
    assert "upload" in warning
    assert "upload" in read_address(f"/?{query}").complaints[0]
    assert "too many" in write_link(Settings().changed(data="drawn", points=(12.34,) * 9000))[1]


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
                dict(parse_qsl(write_link(link.settings)[0])), link.settings.data.source
            ).complaints
            == []
        )


def test_keys_that_other_sites_add_are_no_cause_for_a_warning():
    link = read_address("/image?size=4&utm_source=mail&fbclid=Iw1&embed=true&ref=x")
    assert (link.settings, link.complaints) == (DEFAULTS["image"].changed(size=4), [])


def test_a_drawing_too_long_for_a_link_is_found_again_in_the_browsers_copy():
    points, codewords = tuple(k / 7 for k in range(4000)), (1.0, 2.0, 3.0, 4.0)
    settings = Settings().changed(data="drawn", points=points, start="placed", codewords=codewords)
    query = dict(parse_qsl(write_link(settings)[0]))
    kept = read_drawing(Drawing(points, {"ring": (0.0, 0.0), "drawn": codewords}).text())
    assert read_link(kept.completed(query), "points").settings == settings
    assert Drawing(points[2:], {"drawn": codewords}).completed(query) is None


def test_a_version_1_stored_drawing_opens_and_a_damaged_one_is_empty():
    stored = '{"version": 1, "points": "1,2.5", "placed": {"ring": "3,4"}}'
    assert read_drawing(stored) == Drawing((1, 2.5), {"ring": (3, 4)})
    assert read_drawing(stored[:-9]) == read_drawing('{"points": 3}') == Drawing()


def test_what_suited_one_data_set_does_not_follow_to_the_next():
    drawn_over_twelve = Settings().with_data("twelve").changed(data="drawn")
    assert drawn_over_twelve.with_data("blobs").training.delta is None
    upload = table("1,2\n").changed(start="placed", codewords=(1.0, 2.0) * 5, size=5)
    assert upload.with_data("upload").training == Settings().training
