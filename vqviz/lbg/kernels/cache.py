"""Compiled code on disk, in numba's usual place.

numba watches only a function's own file, but a kernel inlines functions and constants from
others. So the code is kept in a folder named after all the source of vqviz.lbg. A file that is
damaged or cannot be written only means compiling again.
"""

import hashlib
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from numba.core.caching import FunctionCache, IndexDataCacheFile

CHECKSUM_BYTES = 32


def _source_digest() -> str:
    sources = sorted(Path(__file__).parents[1].rglob("[!.]*.py"))
    return hashlib.sha256(b"\0".join(path.read_bytes() for path in sources)).hexdigest()[:16]


FOLDER = f"compiled-{_source_digest()}"


class SourceKeyedCache(FunctionCache):
    def __init__(self, function: Callable[..., Any]) -> None:
        """Raises RuntimeError if numba finds no folder that it can write to."""
        super().__init__(function)
        self.folder = Path(self.cache_path) / FOLDER
        self._cache_file = _CheckedFiles(str(self.folder), self._impl.filename_base, FOLDER)

    def has_code(self) -> bool:
        return bool(self._cache_file._load_index())

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError):
            if not self.folder.exists():
                _remove_old(self.folder.parent)
                self.folder.mkdir(parents=True, exist_ok=True)
            super().save_overload(signature, compiled)


def _remove_old(home: Path) -> None:
    """numba gives each source folder a `home` of its own, so all of this is ours."""
    for folder in home.glob("compiled-*"):
        if folder.name != FOLDER:
            shutil.rmtree(folder, ignore_errors=True)
    for file in home.glob("*.nb[ic]"):
        file.unlink(missing_ok=True)


class _CheckedFiles(IndexDataCacheFile):
    """Machine code is loaded only if it is whole, and was made for the key that is asked for."""

    def save(self, key: Any, code: Any) -> None:
        super().save(key, (key, code))

    def load(self, key: Any) -> Any:
        made_for, code = super().load(key) or (None, None)
        return code if made_for == key else None

    def _dump(self, value: Any) -> bytes:
        content: bytes = super()._dump(value)
        return content + hashlib.sha256(content).digest()  # numba's reader ignores what follows

    def _load_data(self, name: str) -> Any:
        content = Path(self._data_path(name)).read_bytes()
        whole = hashlib.sha256(content[:-CHECKSUM_BYTES]).digest() == content[-CHECKSUM_BYTES:]
        return super()._load_data(name) if whole else None

    def _load_index(self) -> dict[Any, str]:
        try:
            return dict(super()._load_index())
        except Exception:  # damaged bytes can raise nearly anything
            return {}
