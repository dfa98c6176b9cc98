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
    """The first of the usual places that can be written, if any can."""
    for root in (os.environ.get("NUMBA_CACHE_DIR"), user_cache_dir(), ".snakemake"):
        if root and is_writable(folder := Path(root, "riddlewalk", name).absolute()):
            return folder
    return None


def cached(name: str, key: str, kind: Callable[..., Record], make: Callable[[], Record]) -> Record:
    """A named tuple of that kind: from the cache of that name, or else made and kept there."""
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
