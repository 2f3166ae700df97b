"""An image's values as 8-bit sRGB: its depth, its transparency and its colour profile."""

import io
import itertools
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageCms, ImageOps

BITS_PER_SAMPLE, PHOTOMETRIC = 258, 262  # TIFF tags
PNG_DEPTH_AT = 24  # the byte of a PNG that gives its bits per sample


def eight_bit(image: Image.Image, content: bytes) -> tuple[Image.Image, tuple[str, ...]]:
    """The image, and notes on its scale. Pillow alone would clip deep grey to white."""
    if image.mode.startswith(("I", "F")):
        deep = np.nan_to_num(np.asarray(image))
    elif _is_nearly_black_deep_colour(image, content):
        deep = _deep_colour(image, content)
    else:
        return image, ()
    black, (white, stated) = min(float(deep.min()), 0), _white(image, content, deep)
    scaled = (deep - np.float32(black)) * np.float32(255 / (white - black))
    values = np.rint(scaled).clip(0, 255).astype(np.uint8)
    if getattr(image, "tag_v2", {}).get(PHOTOMETRIC) == 0:  # 0 is white
        values = 255 - values
    if values.ndim == 2 and "transparency" in image.info:
        values[deep == image.info["transparency"]] = 255
    note = f"The image's values reach {deep.max():g}, so {black:g} to {white:g} is scaled to 0–255."
    return Image.fromarray(values), () if stated else (note,)


def _stated_bits(image: Image.Image, content: bytes) -> int | None:
    if image.format == "PNG":
        return content[PNG_DEPTH_AT]
    return getattr(image, "tag_v2", {}).get(BITS_PER_SAMPLE, [None])[0]


def _white(image: Image.Image, content: bytes, deep: NDArray[Any]) -> tuple[float, bool]:
    """The value that stands for white, and whether the file says so."""
    brightest = float(deep.max())
    if _stated_bits(image, content) == 12:
        return 4095, True
    if image.mode == "F":
        return next((int(top) for top in (1.5, 255, 65535) if brightest <= top), brightest), False
    sixteen = image.mode != "I" or image.format == "PPM"
    # Cameras put 8, 10 or 12 bits into 16. Bytes widened to 16 bits are multiples of 257.
    if sixteen and (brightest > 4095 or not (deep % 257).any()):
        return 65535, True
    return next((top for top in (255, 1023, 4095, 65535) if brightest <= top), brightest), False


def _is_nearly_black_deep_colour(image: Image.Image, content: bytes) -> bool:
    """Pillow keeps only the high byte of 16-bit colour, which 12 bits leave nearly empty."""
    sixteen = image.mode == "RGB" and _stated_bits(image, content) == 16
    return sixteen and bool(np.asarray(image).max() < 16)


def _deep_colour(image: Image.Image, content: bytes) -> NDArray[np.uint16]:
    """All 16 bits, upright."""
    import av  # slow to import

    with av.open(io.BytesIO(content), "r", format=f"{image.format}_pipe".lower()) as file:
        stored = next(file.decode(video=0)).to_ndarray(format="rgb48le")
    exif = Image.open(io.BytesIO(content)).getexif().tobytes()
    channels = [Image.fromarray(stored[..., k]) for k in range(3)]
    for channel in channels:
        channel.info["exif"] = exif
    return np.dstack([np.asarray(ImageOps.exif_transpose(channel)) for channel in channels])


def on_white(image: Image.Image) -> Image.Image:
    """In mode L, RGB or CMYK."""
    mode = "L" if image.mode in ("1", "L", "LA") else "RGB"
    if image.has_transparency_data:
        white = Image.new("RGBA", image.size, "white")
        return Image.alpha_composite(white, image.convert("RGBA")).convert(mode)
    return image if image.mode == "CMYK" else image.convert(mode)


def in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """In mode L or RGB."""
    if image.mode == "L":
        return image
    try:
        if profile:
            srgb = ImageCms.createProfile("sRGB")
            transform = ImageCms.buildTransform(io.BytesIO(profile), srgb, image.mode, "RGB")
            if image.mode == "CMYK" or _changes_colours(transform):
                return transform.apply(image)
    except (OSError, ImageCms.PyCMSError):  # viewers ignore a broken profile too
        pass
    return image if image.mode == "RGB" else image.convert("RGB")


def _changes_colours(transform: ImageCms.ImageCmsTransform) -> bool:
    """By more than rounding. A profile's name does not tell whether it is sRGB."""
    colours = np.array([list(itertools.product(range(0, 256, 51), repeat=3))], np.uint8)
    converted = np.asarray(transform.apply(Image.fromarray(colours)), int)
    return bool(np.abs(converted - colours).max() > 2)
