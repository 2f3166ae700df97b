import signal
import subprocess
import sys

import numpy as np
import pytest

import vqviz
from tests.conftest import ROOT, image_bytes
from tests.examples import read_address
from vqviz.experiment.datasets import load
from vqviz.signals.files import write_whole
from vqviz.signals.kinds import kind_of

PNG = image_bytes(np.zeros((2, 2), np.uint8))
on_posix = pytest.mark.skipif(sys.platform == "win32", reason="needs modes and signals")


@pytest.mark.parametrize(
    ("name", "content", "kind"),
    [
        ("photo.csv", PNG, "image"),
        ("PHOTO.TGA", b"\0\0\3", "image"),
        ("run", (ROOT / "tests/stored/version-1.vqrun").read_bytes(), "saved run"),
        ("coded", (ROOT / "tests/stored/version-1.vqz").read_bytes(), "compressed image"),
        ("points.raw", b"1 2\n3 4\n", "table"),
        *[("t", f"{name}\n1\n2\n".encode(), "table") for name in ("BMI", "P1", "ID3", "FORMULA")],
        ("t", "x,y\n1,2\n".encode("utf-16"), "table"),
    ],
    ids=lambda value: repr(value[:12]),
)
def test_a_files_kind(name, content, kind):
    assert kind_of(name, content) == kind


@pytest.mark.parametrize(
    ("name", "content", "advice"),
    [
        ("old.xls", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", r"\.xls.*save it as \.xlsx"),
        ("lena.raw", b"\xff\xfb\x80\x81", r"headerless \.raw.*magick.*ffmpeg"),
        ("lena.rgb", bytes(range(256)), r"headerless \.rgb"),
        ("new.mat", b"MATLAB 7.3 MAT-file", "-v7"),
    ],
    ids=lambda value: repr(value[:12]),
)
def test_an_unread_format_is_named_with_a_way_to_convert_it(tmp_path, name, content, advice):
    (tmp_path / name).write_bytes(content)
    for read in (vqviz.read_table, vqviz.read_image, vqviz.read_audio):
        with pytest.raises(ValueError, match=advice):
            read(tmp_path / name)


def test_a_reader_says_what_the_wrong_file_is():
    with pytest.raises(ValueError, match="not a recording: it is an image"):
        vqviz.read_audio(PNG)


@on_posix
def test_an_overwritten_file_keeps_its_mode(tmp_path):
    (private := tmp_path / "private").touch(0o600)
    write_whole(private, b"new")
    assert (private.read_bytes(), private.stat().st_mode & 0o777) == (b"new", 0o600)


@on_posix
def test_sigterm_while_writing_leaves_nothing_behind(tmp_path):
    script = """
import pathlib, signal, sys
from vqviz.signals.files import write_whole
write = pathlib.Path.write_bytes
pathlib.Path.write_bytes = lambda *given: (signal.raise_signal(signal.SIGTERM), write(*given))
write_whole(sys.argv[1], b"whole")
"""
    done = subprocess.run([sys.executable, "-c", script, tmp_path / "out"], cwd=ROOT)
    assert done.returncode == -signal.SIGTERM
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"out": b"whole"}


@pytest.mark.parametrize("address", ["/?data=spiral", "/speech?data=fr", "/image?data=camera"])
def test_an_example_is_what_its_link_shows(address):
    data = read_address(address).settings.data
    shown = load(data)
    assert np.array_equal(vqviz.example(data.name), shown.pixels if shown.tiling else shown.vectors)


def test_an_unknown_example_lists_the_known():
    assert vqviz.example("chelsea", color=True).shape[2] == 3
    with pytest.raises(ValueError, match=r"camera.*blobs.*en"):
        vqviz.example("lena")
