import io
import struct
import zlib

import av
import numpy as np
import pytest
from PIL import Image, ImageCms, ImageDraw
from sklearn.cluster import KMeans

import vqviz
from tests.conftest import ROOT, damaged, image_bytes
from vqviz.signals import images
from vqviz.signals.blocks import Tiling
from vqviz.signals.codec import HEADER, read_coded
from vqviz.signals.fidelity import mean_squared_error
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


def test_psnr_does_not_wrap_round_or_broadcast():
    dark, light = np.full((2, 2), 1, np.uint8), np.full((2, 2), 17, np.uint8)
    assert vqviz.psnr(dark, light) == pytest.approx(10 * np.log10(255**2 / 256))
    assert vqviz.psnr(dark, dark.tolist()) == np.inf
    for other, cause in [(dark[:1], "one shape"), (dark * np.nan, "NaN")]:
        with pytest.raises(ValueError, match=cause):
            vqviz.psnr(dark, other)


@pytest.mark.parametrize("pixels", [NOISE, NOISE[..., 0]])
def test_blocks_go_back_to_their_image(pixels):
    blocks = vqviz.image_blocks(pixels, (4, 3))
    assert np.array_equal(vqviz.blocks_to_image(blocks, pixels.shape, (4, 3)), pixels)
    with pytest.raises(ValueError, match="needs an array of shape"):
        vqviz.blocks_to_image(blocks, pixels.shape, (4, 4))
    with pytest.raises(ValueError, match="H×W"):
        vqviz.blocks_to_image(blocks, 130, (4, 3))


def test_the_pixel_limit_counts_padding():
    body = HEADER.pack(b"VQVZ", 1, 1, 256, 1, 1, 1, 5_000_000) + bytes(256)
    with pytest.raises(ValueError, match="64 megapixels"):
        read_coded(body + struct.pack("<I", zlib.crc32(body)))
    assert Tiling((8000, 8000), (256, 1)).count == 32 * 8000


@pytest.mark.parametrize("kind", ["PNG", "TIFF", "PPM"])
def test_sixteen_bits_are_scaled(kind):
    deep = np.array([[0, 257 * 100, 65535]], np.uint16)
    assert vqviz.read_image(image_bytes(deep, kind)).tolist() == [[0, 100, 255]]


@pytest.mark.parametrize("kind", ["PNG", "TIFF"])
@pytest.mark.parametrize("white", [1023, 4095])
def test_ten_or_twelve_bits_in_sixteen_keep_their_levels(kind, white):
    deep = np.rint(NOISE * (white / 255)).astype(np.uint16)
    grey = images.open_image(image_bytes(deep[..., 0], kind))
    assert np.array_equal(grey, NOISE[..., 0])
    assert f"0 to {white} is scaled" in grey.info["notes"][0]

    with av.open(colour := io.BytesIO(), "w", format="image2pipe") as file:
        stream = file.add_stream(kind.lower())
        stream.cctx.height, stream.cctx.width = deep.shape[:2]
        stream.cctx.pix_fmt = "rgb48be" if kind == "PNG" else "rgb48le"
        file.mux(stream.encode(av.VideoFrame.from_ndarray(deep, "rgb48le")) + stream.encode(None))
    assert np.array_equal(vqviz.read_image(colour.getvalue(), True), NOISE)


def test_a_dark_image_that_was_widened_to_sixteen_bits_stays_dark():
    assert vqviz.read_image(image_bytes(np.array([[257, 2570]], np.uint16))).tolist() == [[1, 10]]


def test_a_profile_counts_for_what_it_does_whatever_its_name():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    red_for_blue = (
        srgb.replace(b"rXYZ", b"----").replace(b"bXYZ", b"rXYZ").replace(b"----", b"bXYZ")
    )
    assert "sRGB" in ImageCms.getProfileDescription(io.BytesIO(red_for_blue))
    converted = vqviz.read_image(image_bytes(NOISE, icc_profile=red_for_blue), True)
    assert np.abs(converted - NOISE[..., ::-1]).max() <= 1
    for harmless in (srgb, b"broken"):
        assert np.array_equal(
            vqviz.read_image(image_bytes(NOISE, icc_profile=harmless), True), NOISE
        )


def test_heic_is_read_upright():
    """Stored as red, green above blue, white, with a quarter turn to the right."""
    pixels = vqviz.read_image(ROOT / "tests/signals/quarters.heic", True)
    shown = [[(40, 60, 200), (200, 40, 40)], [(230, 230, 230), (40, 160, 60)]]
    assert pixels.shape == (48, 32, 3)
    assert np.abs(pixels[12::24, 8::16] - shown).max() < 5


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
    theirs = mean_squared_error(pixels, tiling.join(kmeans.cluster_centers_[kmeans.labels_]))
    assert compression.figures(pixels, compression.compress(pixels)).mse < theirs
