"""Image files to pixels as a viewer shows them, and back."""

import io
import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from vqviz.signals.files import ASSETS, Source, read_bytes

MAX_PIXELS = 64_000_000
FORMATS = ("PNG", "JPEG", "BMP", "GIF", "TIFF", "WEBP", "PPM", "AVIF", "JPEG2000", "TGA")
SUFFIXES = (
    *("png", "jpg", "jpeg", "jfif", "bmp", "gif", "tif", "tiff", "webp"),
    *("pgm", "ppm", "pbm", "avif", "jp2", "tga"),
)
PHOTOS = ("camera", "astronaut", "coffee", "chelsea", "brick", "text")
PHOTOMETRIC = 262  # a TIFF tag
Pixels = NDArray[Any]


def read_image(source: Source, color: bool = False) -> NDArray[np.float64]:
    """Floats from 0 to 255, upright and on white: H×W grey, or H×W×3 with color=True."""
    return np.asarray(open_image(source).convert("RGB" if color else "L"), np.float64)


def photo(name: str) -> bytes:
    return (ASSETS / "photos" / f"{name}.png").read_bytes()


def open_image(source: Source, shrink_to: int | None = None) -> Image.Image:
    """An 8-bit grey or RGB image, of at most `shrink_to` pixels if that is given.

    Its info["full_pixels"] is the number of pixels in the file.
    """
    content = read_bytes(source)
    too_large = ValueError(
        f"The image is too large: the limit is {MAX_PIXELS // 10**6} megapixels."
    )
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image = Image.open(io.BytesIO(content), formats=FORMATS)
        pixels = image.width * image.height
        if pixels <= MAX_PIXELS:
            factor = min((shrink_to or pixels) / pixels, 1) ** 0.5
            image.draft(None, _scaled(image, factor))  # a JPEG decodes faster at a smaller size
            image.info["format"] = image.format
            image.info["white_is_zero"] = getattr(image, "tag_v2", {}).get(PHOTOMETRIC) == 0
            shown = _as_shown(ImageOps.exif_transpose(image))
    except UnidentifiedImageError as error:
        raise ValueError("This is not an image file, such as PNG, JPEG, TIFF or WebP.") from error
    except Image.DecompressionBombError as error:
        raise too_large from error
    except Exception as error:  # Pillow's decoders raise many kinds
        raise ValueError(f"The image is damaged or truncated: {error}.") from error
    if pixels > MAX_PIXELS:
        raise too_large
    if shrink_to and shown.width * shown.height > shrink_to:
        factor = (shrink_to / (shown.width * shown.height)) ** 0.5
        shown = shown.resize(_scaled(shown, factor), Image.Resampling.LANCZOS)
    shown.info = {"full_pixels": pixels}
    return shown


def _scaled(image: Image.Image, factor: float) -> tuple[int, int]:
    return max(int(image.width * factor), 1), max(int(image.height * factor), 1)


def _as_shown(image: Image.Image) -> Image.Image:
    profile = image.info.get("icc_profile")
    if image.mode.startswith(("I", "F")):
        image = _eight_bit(image)
    mode = "L" if image.mode in ("1", "L", "LA") else "RGB"
    if image.has_transparency_data:
        white = Image.new("RGBA", image.size, "white")
        image = Image.alpha_composite(white, image.convert("RGBA")).convert(mode)
    if profile and mode == "RGB":
        image = _in_srgb(image if image.mode == "CMYK" else image.convert(mode), profile)
    return image.convert(mode)


def _eight_bit(image: Image.Image) -> Image.Image:
    """Pillow would clip deep grey to white. If the type sets no scale, the values suggest one."""
    deep = np.nan_to_num(np.asarray(image))
    black, brightest = min(float(deep.min()), 0), float(deep.max())
    sixteen = image.mode.startswith("I;16") or image.info.get("format") == "PPM"
    scales = (65535,) if sixteen else (1.5, 255, 65535) if image.mode == "F" else (255, 65535)
    white = next((int(scale) for scale in scales if brightest <= scale), brightest)
    grey = to_bytes((deep - np.float32(black)) * np.float32(255 / (white - black)))
    if image.info.get("white_is_zero"):
        grey = 255 - grey
    if "transparency" in image.info:
        grey[deep == image.info["transparency"]] = 255
    return Image.fromarray(grey)


def _in_srgb(image: Image.Image, profile: bytes) -> Image.Image:
    try:
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        if "sRGB" in ImageCms.getProfileDescription(source):
            return image
        srgb = ImageCms.createProfile("sRGB")
        return ImageCms.profileToProfile(image, source, srgb, outputMode="RGB") or image
    except (OSError, ImageCms.PyCMSError):  # viewers ignore a broken profile too
        return image


def pixels_of(image: Image.Image, color: bool) -> Pixels:
    """Bytes, H×W×3 only if colour is wanted and the picture has any."""
    pixels = np.asarray(image if color else image.convert("L"))
    grey_in_colour = pixels.ndim == 3 and (pixels == pixels[..., :1]).all()
    return pixels[..., 0] if grey_in_colour else pixels


def to_bytes(values: Pixels) -> NDArray[np.uint8]:
    return np.rint(values).clip(0, 255).astype(np.uint8)


def image_file(pixels: Pixels, suffix: str = ".png", **options: Any) -> bytes:
    kind = Image.registered_extensions().get(suffix.lower())
    if kind not in FORMATS:
        raise ValueError(f"Cannot write an image ending in {suffix!r}. Use .png, for example.")
    file = io.BytesIO()
    try:
        Image.fromarray(pixels).save(file, kind, **options)
    except (OSError, OverflowError) as error:
        raise ValueError(f"{kind} cannot hold this image ({error}). Use .png.") from error
    return file.getvalue()
