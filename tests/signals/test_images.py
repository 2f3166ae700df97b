import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageDraw
from sklearn.cluster import KMeans

import vqviz
from tests.conftest import ROOT, damaged, image_bytes
from vqviz.signals import images
from vqviz.signals.blocks import Tiling
from vqviz.signals.codec import read_coded
from vqviz.studies import compression

NOISE = np.random.RandomState(0).randint(0, 256, (10, 13, 3)).astype(np.uint8)


def test_blocks_and_pixels_are_in_reading_order():
    blocks = vqviz.image_blocks(np.arange(12).reshape(3, 4), (2, 3))
    assert blocks.tolist() == [[0, 1, 2, 4, 5, 6], [3, 3, 3, 7, 7, 7], [8, 9, 10] * 2, [11] * 6]


@pytest.mark.parametrize("block", [(1, 1), (4, 4), (8, 2), (16, 1), (8, 8)])
@pytest.mark.parametrize("pixels", [NOISE, NOISE[..., 0], NOISE[:2, :1, 0]])
def test_any_image_comes_back_from_its_file_whole(pixels, block):
    coded = compression.compress(pixels, block, 256)
    assert np.array_equal(read_coded(coded.to_bytes()).decode(), pixels)


def test_figures_are_the_files_own_over_the_real_pixels():
    pixels = NOISE[..., 0]
    coded = compression.compress(pixels, (4, 4), 5)
    found, decoded = compression.figures(pixels, coded), read_coded(coded.to_bytes()).decode()
    mse = ((decoded - pixels.astype(float)) ** 2).mean()
    assert found.psnr == pytest.approx(10 * np.log10(255**2 / mse))
    assert found.snr == pytest.approx(10 * np.log10((pixels.astype(float) ** 2).mean() / mse))
    assert found.file_bytes == 20 + 5 * 16 + 5 + 4  # twelve indices of three bits
    assert found.index_rate == 36 / 130
    assert compression.mean_squared_error(np.full(4, 1, np.uint8), np.full(4, 17, np.uint8)) == 256


@pytest.mark.parametrize("kind", ["PNG", "TIFF", "PPM"])
def test_sixteen_bits_are_scaled(kind):
    deep = np.array([[0, 257 * 100, 65535]], np.uint16)
    assert vqviz.read_image(image_bytes(deep, kind)).tolist() == [[0, 100, 255]]


def test_deep_tiffs_with_no_stated_scale():
    assert vqviz.read_image(image_bytes(np.array([[0, 64, 255]], np.int32), "TIFF")).tolist() == [
        [0, 64, 255]
    ]
    assert vqviz.read_image(image_bytes(np.array([[-1, 0.6, 1]], np.float32), "TIFF")).tolist() == [
        [0, 204, 255]
    ]
    content = image_bytes(np.array([[0, 65535]], np.uint16), "TIFF")
    black_is_zero, white_is_zero = (struct.pack("<HHIH", 262, 3, 1, value) for value in (1, 0))
    assert vqviz.read_image(content.replace(black_is_zero, white_is_zero)).tolist() == [[255, 0]]


def test_as_a_viewer_shows_it():
    logo = Image.new("RGBA", (2, 1))
    logo.putpixel((0, 0), (0, 0, 0, 255))
    assert vqviz.read_image(image_bytes(logo)).tolist() == [[0, 255]]
    assert vqviz.read_image(image_bytes(np.array([[True, False]]))).tolist() == [[255, 0]]
    cyan = image_bytes(Image.new("CMYK", (1, 1), (255, 0, 0, 0)), "TIFF")
    assert vqviz.read_image(cyan, color=True).tolist() == [[[0, 255, 255]]]
    exif = Image.Exif()
    exif[0x0112] = 6
    assert np.array_equal(
        vqviz.read_image(image_bytes(NOISE, exif=exif), True), np.rot90(NOISE, -1)
    )


def test_bad_images_name_their_cause():
    png = image_bytes(NOISE)
    huge = bytearray(png)
    huge[16:24] = struct.pack(">II", 9000, 9000)
    huge[29:33] = struct.pack(">I", zlib.crc32(huge[12:29]))
    for content, cause in [
        (png[:200], "truncated"),
        (b"x,y\n1,2", "not an image"),
        (b"", "empty"),
        (bytes(huge), "64 megapixels"),
    ]:
        with pytest.raises(ValueError, match=cause):
            vqviz.read_image(content)
    with pytest.raises(ValueError, match="Cannot open"):
        vqviz.read_image("no such file.png")


def test_every_exif_orientation_is_upright(reference):
    first, *others = (
        vqviz.read_image(path) for path in sorted(reference.glob("formats/exif/*.jpg"))
    )
    assert len(others) == 7
    assert all(np.abs(other - first).mean() < 5 for other in others)


def test_damaged_files_get_a_clear_error():
    content = compression.compress(NOISE, (2, 2), 5).to_bytes()
    for seed in range(600):
        with pytest.raises(ValueError, match=r"damaged|truncated|empty"):
            read_coded(damaged(content, seed))


def test_a_forged_header_with_a_right_checksum_cannot_crash_the_reader():
    body = compression.compress(NOISE, (2, 2), 5).to_bytes()[:-4]
    refused = 0
    for at in range(4, len(body)):
        for value in (0, 255):
            forged = body[:at] + bytes([value]) + body[at + 1 :]
            try:
                assert read_coded(forged + struct.pack("<I", zlib.crc32(forged))).decode().ndim == 3
            except ValueError:
                refused += 1
    assert refused > 20


def test_a_version_1_file_still_opens():
    expected = Image.new("L", (7, 5), 40)
    ImageDraw.Draw(expected).rectangle((2, 1, 5, 3), 200)
    assert np.array_equal(read_coded(ROOT / "tests/stored/version-1.vqz").decode(), expected)


@pytest.mark.parametrize("name", images.PHOTOS)
def test_encoding_beats_scikit_learn(name):
    pixels = images.pixels_of(images.open_image(images.photo(name)), color=True)
    tiling = Tiling(pixels.shape, (4, 4))
    kmeans = KMeans(256, random_state=0).fit(tiling.cut(pixels).astype(float))
    theirs = compression.mean_squared_error(
        pixels, tiling.join(kmeans.cluster_centers_[kmeans.labels_])
    )
    assert compression.figures(pixels, compression.compress(pixels)).mse < theirs
