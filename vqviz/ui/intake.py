"""What is done with uploaded files before a page uses them: held once, sorted by kind, and read."""

import itertools
import threading
import weakref
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import PurePath

from vqviz.experiment.cost import MEGABYTE
from vqviz.experiment.settings import Settings, Upload
from vqviz.signals.kinds import NOUNS, Kind, kind_of
from vqviz.ui import memory, work

MAX_FILES, MAX_TOTAL_BYTES = 1000, 200 * MEGABYTE
LIMIT = f"{MAX_FILES:,} files and {MAX_TOTAL_BYTES // MEGABYTE} MB"
UPLOADS_SHARE = 1 / 3  # of the budget; unlike results, uploads cannot be dropped to make room

_held: weakref.WeakValueDictionary[tuple[str, str], Upload] = weakref.WeakValueDictionary()
_holding = threading.Lock()


def held(file: Upload) -> Upload:
    """The server's one copy of a file, which lasts as long as some visitor has it."""
    with _holding:
        contents = {other.digest: other.content for other in _held.values()}
        content = contents.setdefault(file.digest, file.content)
        if sum(map(len, contents.values())) > UPLOADS_SHARE * memory.server.budget:
            raise ValueError(
                "The server has no room for more uploads now. Try a smaller file, or start vqviz"
                " with a larger --memory."
            )
        return _held.setdefault((file.name, file.digest), Upload(file.name, content))


def within_limit(files: Sequence[Upload]) -> bool:
    return len(files) <= MAX_FILES and sum(len(file.content) for file in files) <= MAX_TOTAL_BYTES


@contextmanager
def naming(file: Upload) -> Iterator[None]:
    """A refusal says which file it is about."""
    try:
        yield
    except ValueError as error:
        if str(error).startswith(f"{file.name}: "):
            raise
        raise ValueError(f"{file.name}: {error}") from error


def common_kind(files: Sequence[Upload]) -> Kind:
    examples: dict[Kind, str] = {}
    for file in files:
        with naming(file):
            examples.setdefault(kind_of(file.name, file.content), file.name)
    if len(examples) > 1:
        found = ", and ".join(f"{name} is {NOUNS[kind]}" for kind, name in examples.items())
        raise ValueError(f"{found}. Upload one kind at a time.")
    (kind,) = examples
    if len(files) > 1 and kind not in ("image", "sound"):
        raise ValueError(f"Each of these is {NOUNS[kind]}. Upload one at a time.")
    return kind


def with_uploads(settings: Settings, files: Sequence[Upload]) -> Settings:
    """Settings for new data, once it has been read. What suited only the last data is left."""
    settings = settings.with_data("upload").changed(
        codewords=(), delta=None, columns=(), standardise=False, whole=False
    )
    if settings.data.source == "image":
        return _with_images(settings, files)
    settings = settings.changed(uploads=tuple(files))
    work.dataset(settings.data)
    return settings


def _with_images(settings: Settings, files: Sequence[Upload]) -> Settings:
    """New images join the earlier ones, of which the oldest make way at the limit."""
    new = {file.digest: file for file in files}
    images = [image for image in settings.data.uploads if image.digest not in new]
    while images and not within_limit([*images, *new.values()]):
        del images[0]
    first = len(images)
    for file in new.values():
        images.append(_named_apart(file, {image.name for image in images}))
    settings = settings.changed(uploads=tuple(images), which=first, colour=True)

    def has_colour(which: int) -> bool:
        with naming(images[which]):
            tiling = work.dataset(replace(settings.data, which=which)).tiling
        return bool(tiling and tiling.channels > 1)

    colours = [has_colour(which) for which in range(first, len(images))]
    return settings.changed(colour=any(colours))


def _named_apart(file: Upload, taken: set[str]) -> Upload:
    """Phones call every photograph image.jpg."""
    if file.name not in taken:
        return file
    path = PurePath(file.name)
    names = (f"{path.stem} ({number}){path.suffix}" for number in itertools.count(2))
    return held(Upload(next(name for name in names if name not in taken), file.content))
