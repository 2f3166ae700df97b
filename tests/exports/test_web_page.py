import base64
import zlib

import pytest

from tests.examples import experiment_of
from vqviz.experiment.packing import unpack
from vqviz.experiment.settings import DEFAULTS, Settings, Upload
from vqviz.exports.prepared import prepared
from vqviz.exports.web_page import web_page
from vqviz.player.setup import setup_of


def test_names_stay_text():
    nasty = "</script><script>alert(1)</script>"
    upload = Upload(nasty, f"{nasty},y\n1,2\n3,4\n".encode())
    page = web_page(experiment_of(Settings().changed(data="upload", uploads=(upload,))))
    assert page.count("<script") == page.count("</script") == 1


def test_a_small_run_is_held_whole_under_every_switch():
    experiment = experiment_of(Settings().changed(count=100, size=4))
    parts = prepared(experiment, setup_of(experiment, {}), {}, 10**6, 10**6)
    for kind in ("cost", "credit", "lines", "grid", "work", "searches"):
        held = [name for name in parts if name.startswith(f"{kind}/")]
        assert len(held) == 8 * len(experiment.run.passes)
    opening = unpack(zlib.decompress(base64.b64decode(parts["opening"])))
    assert set(opening["held"]) == set(parts) - {"opening"}


def test_a_large_run_keeps_to_its_size_and_holds_the_pass_on_show():
    experiment = experiment_of(DEFAULTS["image"].changed(data="text", size=32))
    assert 10**6 < len(web_page(experiment, limit=15 * 10**5)) <= 15 * 10**5
    place = {"pass": 9}
    parts = prepared(experiment, setup_of(experiment, place), place, 10**6, 10**6)
    assert {"searches/0/tie+pde+fixed/9/4096", "cost/0/full/9"} <= set(parts)
    with pytest.raises(ValueError, match="too large"):
        prepared(experiment, setup_of(experiment, place), place, 10**4, 10**4)
