"""Settings and runs that several tests use."""

from urllib.parse import parse_qsl, urlsplit

import numpy as np

from tests.conftest import image_bytes
from vqviz.experiment.datasets import load
from vqviz.experiment.links import PAGE_SOURCES, read_link
from vqviz.experiment.runs import run_experiment
from vqviz.experiment.settings import DEFAULTS, Settings, Upload
from vqviz.player.trajectory import trajectory_of

NOISE = np.random.RandomState(0).randint(0, 256, (10, 13)).astype(np.uint8)
ODD_IMAGE = DEFAULTS["image"].changed(
    data="upload", uploads=(Upload("a", image_bytes(NOISE)),), size=4
)


def experiment_of(settings):
    return run_experiment(settings, load(settings.data))


def shown_of(settings):
    return trajectory_of(experiment_of(settings))


def table(text, **more):
    return Settings().changed(data="upload", uploads=(Upload("t.csv", text.encode()),), **more)


def read_address(address):
    """As a page reads it."""
    parts = urlsplit(address)
    query = dict(parse_qsl(parts.query, keep_blank_values=True))
    return read_link(query, PAGE_SOURCES.get(parts.path.rpartition("/")[2]))
