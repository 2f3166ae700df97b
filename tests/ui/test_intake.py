import numpy as np
import pytest

from tests.conftest import image_bytes
from vqviz.experiment.datasets import load
from vqviz.experiment.settings import DEFAULTS, Data, Upload
from vqviz.ui import intake, memory, work

TABLE = Upload("five.csv", b"1,2,3,4,5\n2,3,4,5,7\n9,8,7,6,5\n")


@pytest.fixture(autouse=True)
def fresh_server(monkeypatch):
    monkeypatch.setattr(memory, "server", memory.Memory(2 * memory.GIGABYTE, lambda: 0))


def picture(name, seed, shape=(8, 8, 3)):
    return Upload(name, image_bytes(np.random.RandomState(seed).randint(0, 256, shape, np.uint8)))


def test_what_suited_the_last_table_does_not_follow():
    last = DEFAULTS["points"].changed(
        data="upload", start="placed", codewords=(1.0,) * 10, size=5, standardise=True, delta=1.0
    )
    settings = intake.with_uploads(last, [TABLE])
    assert settings.training == DEFAULTS["points"].training
    assert work.dataset(settings.data).vectors[0].tolist() == [1, 2, 3, 4, 5]


def test_images_join_the_earlier_ones_and_keep_their_colour():
    settings = intake.with_uploads(DEFAULTS["image"], [picture("image.png", 0)])
    assert work.dataset(settings.data).pixels.shape == (8, 8, 3)
    for _ in range(2):
        settings = intake.with_uploads(settings, [picture("image.png", 1, (12, 8))])
    assert [file.name for file in settings.data.uploads] == ["image.png", "image (2).png"]
    assert work.dataset(settings.data).pixels.shape == (12, 8) and not settings.data.colour


def test_the_oldest_image_makes_way_at_the_limit(monkeypatch):
    monkeypatch.setattr(intake, "MAX_FILES", 2)
    settings = DEFAULTS["image"]
    for seed in range(3):
        settings = intake.with_uploads(settings, [picture(f"{seed}.png", seed)])
    assert [file.name for file in settings.data.uploads] == ["1.png", "2.png"]


def test_a_refusal_names_the_file():
    good = picture("good.png", 0)
    with pytest.raises(ValueError, match=r"^cut\.png: "):
        intake.with_uploads(DEFAULTS["image"], [good, Upload("cut.png", good.content[:60])])
    with pytest.raises(ValueError, match=r"good\.png is an image, and five\.csv is a table"):
        intake.common_kind([good, TABLE])
    with pytest.raises(ValueError, match="one at a time"):
        intake.common_kind([TABLE, TABLE])


def test_uploads_are_held_once_and_within_their_share_of_the_budget():
    memory.server.budget = 3_000_000
    first = intake.held(Upload("a", bytes(600_000)))
    assert intake.held(Upload("b", bytes(600_000))).content is first.content
    with pytest.raises(ValueError, match="no room"):
        intake.held(Upload("c", bytes(600_001)))
    del first
    assert intake.held(Upload("c", bytes(600_001))).name == "c"


def test_standardising_is_announced():
    table = Data(name="upload", uploads=(Upload("t.csv", b"x,y\n1,10\n3,30\n"),), standardise=True)
    assert load(table).vectors.tolist() == [[-1, -1], [1, 1]]
    assert "standardised" in load(table).notes[-1]
