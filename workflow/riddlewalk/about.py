"""This release's number, the format of its recipes, and where its files and its caches are."""

import json
import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TypeVar

from platformdirs import user_cache_dir

__version__ = "1.4.0"

RECIPE_FORMAT = 1
# The field of a figure's metadata that holds its recipe. SVG and PDF allow only standard fields.
RECIPE_FIELDS = {"png": "riddlewalk", "svg": "Source", "pdf": "Subject"}

# The folder of the Snakefile, rules, profiles and config. A wheel carries them inside the package.
_bundled = Path(__file__).resolve().with_name("bundled")
HOME = _bundled if _bundled.is_dir() else _bundled.parents[2]
SNAKEFILE = str(HOME / "Snakefile")

Record = TypeVar("Record")


@cache
def cache_folder(name: str) -> Path | None:
    """Return the folder of the cache of that name, in the first place that can be written.

    It is never in the working folder, which may have come from a stranger: numba runs its cache.
    """
    for root in (os.environ.get("NUMBA_CACHE_DIR"), user_cache_dir()):
        if root and is_writable(folder := Path(root, "riddlewalk", name).absolute()):
            return folder
    with suppress(OSError):
        if is_writable(folder := private_temporary_folder() / "riddlewalk" / name):
            return folder
    return None


def private_temporary_folder() -> Path:
    """Return a folder for caches that only this user can write, for when there is no home."""
    folder = Path(tempfile.gettempdir(), f"riddlewalk-{os.getuid()}")
    folder.mkdir(mode=0o700, exist_ok=True)
    if folder.lstat().st_uid != os.getuid() or folder.lstat().st_mode & 0o077:
        raise PermissionError(f"{folder} is open to others. Set XDG_CACHE_HOME to your own folder.")
    return folder


def cached(name: str, key: str, kind: Callable[..., Record], make: Callable[[], Record]) -> Record:
    """Return a named tuple of that kind from a cache, or else make it and keep it there."""
    if (folder := cache_folder(name)) is None:
        return make()
    with suppress(OSError, ValueError, TypeError):
        return kind(*json.loads((folder / key).read_bytes()))
    record = make()
    with suppress(OSError):
        (folder / key).write_text(json.dumps(record))
    return record


def is_writable(folder: Path) -> bool:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return False
    return True
