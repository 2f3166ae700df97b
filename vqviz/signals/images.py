"""Image files to pixels as a viewer shows them, and back."""

import io
import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError

from vqviz.limits import MAX_PIXELS
from vqviz.signals.files import ASSETS, Source, report
from vqviz.signals.kinds import read_as
from vqviz.signals.tones import eight_bit, in_srgb, on_white

FORMATS = ("PNG", "JPEG", "BMP", "GIF", "TIFF", "WEBP", "PPM", "AVIF", "JPEG2000", "TGA")
PHOTOS = ("camera", "astronaut", "coffee", "chelsea", "brick", "text")
Pixels = NDArray[Any]


def read_image(source: Source, color: bool = False) -> NDArray[np.float64]:
    """Floats from 0 to 255, upright and on white: H×W grey, or H×W×3 with color=True."""
    image = open_image(source)
    report(image.info["notes"], source)
    return np.asarray(image.convert("RGB" if color else "L"), np.float64)


def photo(name: str) -> bytes:
    return (ASSETS / "photos" / f"{name}.png").read_bytes()


def open_image(source: Source, shrink_to: int | None = None) -> Image.Image:
    """An 8-bit grey or RGB image, of at most `shrink_to` pixels if that is given.

    Its info["full_pixels"] is the number of pixels in the file, and info["notes"] says what had
    to be assumed about their scale.
    """
    content = read_as("image", source)
    try:
        image = read_header(content)
        pixels = image.width * image.height
        if pixels > MAX_PIXELS:
            raise Image.DecompressionBombError
        factor = min((shrink_to or pixels) / pixels, 1) ** 0.5
        image.draft(None, _scaled(image, factor))  # a JPEG decodes faster at a smaller size
        profile = image.info.get("icc_profile")
        ImageOps.exif_transpose(image, in_place=True)
        shown, notes = eight_bit(image, content)
        shown = in_srgb(on_white(shown), profile)
    except UnidentifiedImageError as error:
        raise ValueError(
            "This is not an image file, such as PNG, JPEG, HEIC or TIFF, or it is truncated."
        ) from error
    except Image.DecompressionBombError as error:
        raise ValueError(
            f"The image is too large: the limit is {MAX_PIXELS // 10**6} megapixels."
        ) from error
    except Exception as error:  # Pillow's decoders raise many kinds
        raise ValueError(f"The image is damaged or truncated: {error}.") from error
    if shrink_to and shown.width * shown.height > shrink_to:
        factor = (shrink_to / (shown.width * shown.height)) ** 0.5
        shown = shown.resize(_scaled(shown, factor), Image.Resampling.LANCZOS)
    shown.info = {"full_pixels": pixels, "notes": notes}
    return shown


def read_header(content: bytes) -> Image.Image:
    """The image's size and mode, with no pixels decoded yet. Raises Pillow's own errors."""
    formats: tuple[str, ...] = FORMATS
    if content[4:8] == b"ftyp":
        import pi_heif  # slow to import

        pi_heif.register_heif_opener()
        formats = ("AVIF", "HEIF")
    with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
        return Image.open(io.BytesIO(content), formats=formats)


def _scaled(image: Image.Image, factor: float) -> tuple[int, int]:
    return max(int(image.width * factor), 1), max(int(image.height * factor), 1)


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
