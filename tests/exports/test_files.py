import csv
import io
import zipfile

import numpy as np
from PIL import Image

from tests.conftest import image_bytes
from tests.examples import ODD_IMAGE, experiment_of
from vqviz.experiment.settings import Settings
from vqviz.exports import csv_files, pictures
from vqviz.exports.animation import gif
from vqviz.signals.codec import read_coded
from vqviz.studies.report import Column, Report


def rows_of(content):
    return list(csv.reader(content.decode("utf-8-sig").splitlines()))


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
    content = csv_files.csv_file(["=1+1", "@x"], [["-2.5%", -1]])
    assert content.decode("utf-8-sig").split() == ["'=1+1,'@x", "-2.5%,-1"]


def test_a_report_has_unrounded_numbers_in_its_cells_and_names_its_data():
    columns = [Column("PSNR (dB)", [26.0912, None], ".2f"), Column("Size (bytes)", [15467, 3], ",")]
    assert [column.printed() for column in columns] == [["26.09", ""], ["15,467", "3"]]
    assert rows_of(csv_files.report_csv(Report("Figures", columns, "=a.png"))) == [
        ["PSNR (dB)", "Size (bytes)", "Data"],
        ["26.0912", "15467", "'=a.png"],
        ["", "3", "'=a.png"],
    ]


def test_the_compressed_file_and_the_tiles_hold_the_runs_codebook():
    experiment = experiment_of(ODD_IMAGE)
    tiling, run = experiment.dataset.tiling, experiment.run
    decoded = read_coded(pictures.coded_image(tiling, run).to_bytes()).decode()
    assert np.array_equal(decoded, tiling.join(np.rint(run.codebook)[run.labels]))
    atlas = np.asarray(Image.open(io.BytesIO(pictures.atlas_png(tiling, run.codebook))))
    assert np.array_equal(atlas[1:33:8, 35:67:8].ravel(), np.rint(run.codebook[1]))


def test_an_animation_keeps_a_faint_tint_apart_from_white():
    picture = np.full((200, 200, 3), 255, np.uint8)
    picture[:40], picture[-10:] = (
        (249, 240, 245),
        np.random.RandomState(0).randint(0, 200, (200, 3)),
    )
    picture[-20:-10] = np.random.RandomState(1).randint(0, 200, (10, 200, 3))
    frame = Image.open(io.BytesIO(gif([image_bytes(picture)], 100))).convert("RGB")
    assert [frame.getpixel((0, y)) for y in (0, 100)] == [(249, 240, 245), (255, 255, 255)]
