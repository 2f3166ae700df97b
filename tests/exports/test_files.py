import csv
import io
import zipfile

import numpy as np
import pytest
from PIL import Image

from tests.examples import ODD_IMAGE, experiment_of
from vqviz.experiment.settings import DEFAULTS, Settings, Upload
from vqviz.exports import csv_files, pictures
from vqviz.exports.web_page import web_page
from vqviz.player.film import make_film


def test_the_decision_log_is_every_decision(monkeypatch):
    run = experiment_of(Settings().changed(count=40, size=5)).run
    name, content = csv_files.decision_log(run, 4)
    rows = [
        (int(v), int(k), fate, int(c), float(a), float(b))
        for v, k, fate, c, a, b in list(csv.reader(content.decode().splitlines()))[1:]
    ]
    assert rows == [
        (i, d.codeword, d.fate, d.components, d.value, d.bound)
        for i in range(40)
        for d in run.decisions(4, i)
    ]
    monkeypatch.setattr(csv_files, "SPREADSHEET_ROWS", 1)
    monkeypatch.setattr(csv_files, "BATCH", 35)
    assert zipfile.ZipFile(io.BytesIO(csv_files.decision_log(run, 4)[1])).read(name) == content


def test_names_stay_text():
    assert csv_files.csv_file(["=1+1", "@x"], [["-2.5%", -1]]).decode("utf-8-sig").split() == [
        "'=1+1,'@x",
        "-2.5%,-1",
    ]
    nasty = "</script><script>alert(1)</script>"
    settings = Settings().changed(
        data="upload", uploads=(Upload(nasty, f"{nasty},y\n1,2\n3,4\n".encode()),)
    )
    assert web_page(make_film(experiment_of(settings))).count("<script") == 1


def test_web_pages_keep_to_their_size():
    assert len(web_page(make_film(experiment_of(Settings())))) < 2 * 10**6
    film = make_film(experiment_of(DEFAULTS["image"].changed(data="text", size=32)))
    assert 10**6 < len(web_page(film, limit=2 * 10**6)) <= 2 * 10**6
    with pytest.raises(ValueError, match="too large"):
        web_page(film, limit=10**5)


def test_picture_files():
    experiment = experiment_of(ODD_IMAGE)
    assert Image.open(
        io.BytesIO(pictures.training_gif(experiment.dataset.tiling, experiment.run))
    ).n_frames == len(experiment.run.passes)
    atlas = np.asarray(
        Image.open(
            io.BytesIO(pictures.atlas_png(experiment.dataset.tiling, experiment.run.codebook))
        )
    )
    assert np.array_equal(atlas[1:33:8, 35:67:8].ravel(), np.rint(experiment.run.codebook[1]))
