import json
import shutil
import subprocess
import sys

import numpy as np
import pytest

import vqviz
from tests.conftest import ROOT, image_bytes
from vqviz.cli import main
from vqviz.commands import common
from vqviz.experiment.saved import open_run_file
from vqviz.lbg.starts import STARTS
from vqviz.signals.files import ASSETS

PHOTO = ASSETS / "photos/text.png"


def command(capsys, *arguments):
    code = main(list(map(str, arguments)))
    return code, *capsys.readouterr()


def test_train_on_an_image_a_table_and_a_recording(capsys, tmp_path):
    (table := tmp_path / "t.csv").write_text("x;y;name\n0;0;a\n0;1;b\n9,5;0;c\n")
    word = ASSETS / "speech/en/a.flac"
    cases = {
        PHOTO: vqviz.image_blocks(vqviz.read_image(PHOTO)),
        table: [[0, 0], [0, 1], [9.5, 0]],
        word: vqviz.lpcc(*vqviz.read_audio(word)),
    }
    for path, vectors in cases.items():
        code, out, _ = command(capsys, "train", path, "--size", 2, "--json")
        run, printed = vqviz.train(vectors, 2), json.loads(out)
        assert (code, printed["codebook"], printed["distortion"]) == (
            0,
            run.codebook.tolist(),
            run.distortion,
        )


def test_a_file_is_known_by_its_content_and_patterns_are_expanded(capsys, tmp_path):
    words = [ASSETS / f"speech/en/{word}.flac" for word in "ab"]
    for word in words:
        shutil.copy(word, tmp_path / f"[{word.stem}].dat")
    _, expected, _ = command(capsys, "train", *words, "--size", 2)
    assert command(capsys, "train", tmp_path / "[*].dat", "--size", 2) == (0, expected, "")
    _, out, _ = command(capsys, "train", ROOT / "tests/signals/quarters.heic", "--size", 2)
    assert out.startswith("96 vectors of 16 dimensions, 2 codewords")


def test_train_says_what_it_trained_on_in_the_singular_too(capsys, tmp_path):
    (table := tmp_path / "t.csv").write_text("id,name\n1,a\n2,b\n")
    _, out, notes = command(capsys, "train", table, "--size", 1)
    assert out.splitlines()[:2] == ["2 vectors of 1 dimension, 1 codeword", "Trained on: id"]
    assert "after 1 iteration." in out
    assert notes == "t.csv: Column 'name' is left out: it holds text.\n"


def test_train_writes_a_codebook_or_a_run(capsys, tmp_path):
    image = vqviz.read_image(PHOTO)
    run = vqviz.train(vqviz.image_blocks(image), 4)
    for name in ("out.csv", "out.npy", "out.vqrun"):
        assert command(capsys, "train", PHOTO, "--size", 4, "--output", tmp_path / name)[0] == 0
    assert np.array_equal(vqviz.read_table(tmp_path / "out.csv"), run.codebook)
    assert np.array_equal(np.load(tmp_path / "out.npy"), run.codebook)
    saved = open_run_file(tmp_path / "out.vqrun")
    assert np.array_equal(saved.run.codebook, run.codebook)
    assert saved.dataset.tiling.shape == image.shape  # so the app shows it as the image
    _, out, _ = command(capsys, "train", PHOTO, "--init", tmp_path / "out.csv", "--json")
    assert json.loads(out)["distortion"] == vqviz.train(run.vectors, init=run.codebook).distortion


def test_train_escapes_when_asked(capsys):
    blocks = vqviz.image_blocks(vqviz.read_image(PHOTO))
    _, out, _ = command(capsys, "train", PHOTO, "--size", 32, "--escape", "--json")
    escaped = vqviz.train(blocks, 32, escape=True).distortion
    assert json.loads(out)["distortion"] == escaped < vqviz.train(blocks, 32).distortion


def test_help_lists_every_start_and_loads_no_numpy():
    assert common.STARTS.split(", ") == list(STARTS)
    script = "import sys, vqviz.cli; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT).returncode == 0


def test_encode_and_decode_keep_the_colour_and_print_the_files_psnr(capsys, tmp_path):
    pixels = vqviz.read_image(ASSETS / "photos/chelsea.png", True)[:61, :83]
    (tmp_path / "in.png").write_bytes(image_bytes(pixels.astype(np.uint8)))
    _, out, _ = command(capsys, "encode", tmp_path / "in.png", tmp_path / "a.vqz", "--size", 16)
    assert command(capsys, "decode", tmp_path / "a.vqz", tmp_path / "out.png")[0] == 0
    mse = ((vqviz.read_image(tmp_path / "out.png", True) - pixels) ** 2).mean()
    assert f"PSNR {10 * np.log10(255**2 / mse):.2f} dB" in out
    assert out.startswith(f"{(tmp_path / 'a.vqz').stat().st_size:,} bytes")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("decode bad.vqz keep.png", "damaged"),
        ("encode bad.vqz out.vqz", "not an image"),
        ("encode keep.png keep.png", "overwrite"),
        ("encode keep.png nowhere/out.vqz", "Cannot write"),
        ("train missing.csv", "Cannot open"),
        ("train *.wav", "Cannot open"),
        ("train bad.vqz", "vqviz decode"),
        ("train keep.png --output keep.png", ".vqrun"),
        ("train t.csv --output t.csv", "overwrite"),
        ("train t.csv --output nowhere/out.csv", "Cannot write"),
        ("train t.csv --init keep.png", "not a table: it is an image"),
        ("train keep.png --size 0", "size"),
        ("train keep.png --block big", "4x4"),
        ("reproduce keep.png", "larger photograph"),
    ],
)
def test_failure_says_why_and_overwrites_nothing(capsys, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    files = {"keep.png": image_bytes(np.zeros((4, 4), np.uint8)), "bad.vqz": b"VQVZ" + bytes(40)}
    files["t.csv"] = b"x\n1\n2\n"
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    code, _, error = command(capsys, *arguments.split())
    assert code == 1
    assert cause in error
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == files


def test_reproduce_prints_every_table(capsys):
    _, out, _ = command(capsys, "reproduce", PHOTO)
    assert [line.split(".")[0] for line in out.splitlines() if line.startswith("Table")] == [
        f"Table {name}" for name in ("1", "2", "3", "4a", "4b", "5")
    ]
    assert "136.5" in out


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory and processor time with rlimits")
def test_limits_are_enforced_before_the_memory_is_taken(tmp_path):
    """Each of these would need several gigabytes, or minutes, if it were read."""
    script = """
import io, resource, struct, sys, zlib
import numpy as np, pandas, psutil, vqviz
from PIL import Image
from vqviz.signals.codec import HEADER, read_coded
vqviz.read_table(b"1,2"), vqviz.load_run, vqviz.read_audio
used = psutil.Process().memory_info().data
resource.setrlimit(resource.RLIMIT_DATA, (used + 700 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
with open("sparse", "wb") as file:
    file.truncate(2**33)
header = {"descr": "<f8", "fortran_order": False, "shape": (10**9, 2)}
np.lib.format.write_array_header_1_0(npy := io.BytesIO(), header)
coded = HEADER.pack(b"VQVZ", 1, 1, 8, 8, 1, 10**5, 10**5) + bytes(64)
cases = [
    (vqviz.read_table, "sparse"),
    (vqviz.read_table, npy.getvalue()),
    (vqviz.read_table, b"1\\n" * 6_000_000),
    (vqviz.read_table, b"1," * 20_000_000),
    (vqviz.read_table, (b"1," * 199 + b"1\\n") * 500 + b"1\\n" * 4_000_000),
    (vqviz.read_image, b"P5 50000 50000 255 "),
    (read_coded, coded + struct.pack("<I", zlib.crc32(coded))),
    (lambda image: vqviz.image_blocks(image, (1, 1)), np.broadcast_to(0.0, (30000, 30000))),
    (vqviz.train, np.broadcast_to(0.0, (6_000_000, 256))),
]
for read, source in cases:
    try:
        read(source)
    except ValueError as error:
        print("limit" in str(error) or "impossible" in str(error))
"""
    done = subprocess.run(
        [sys.executable, "-c", f"import sys; sys.path[:0] = [{str(ROOT)!r}]{script}"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert done.stdout.split() == ["True"] * 9, done.stderr
