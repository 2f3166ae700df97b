import io
import os
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import vqviz
from vqviz.signals.images import photo

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def reference():
    """Outside data, which the project does not ship."""
    if not os.environ.get("VQVIZ_REFERENCE_DATA"):
        pytest.skip("VQVIZ_REFERENCE_DATA is not set")
    return Path(os.environ["VQVIZ_REFERENCE_DATA"])


@pytest.fixture(scope="session")
def camera():
    return vqviz.read_image(photo("camera"))


def image_bytes(image, kind="PNG", **options):
    file = io.BytesIO()
    (Image.fromarray(image) if isinstance(image, np.ndarray) else image).save(file, kind, **options)
    return file.getvalue()


def damaged(content, seed):
    """The content with a flipped bit, cut short, or with bytes added."""
    rng = np.random.RandomState(seed)
    at = rng.randint(len(content))
    flipped = content[:at] + bytes([content[at] ^ 1 << rng.randint(8)]) + content[at + 1 :]
    return (flipped, content[:at], content[:at] + rng.bytes(3) + content[at:])[seed % 3]
