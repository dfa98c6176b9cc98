"""Compile a kernel once and share it between jobs, through numba's cache."""

import os
import shutil
import tempfile
from collections.abc import Callable
from functools import cache, wraps
from pathlib import Path
from typing import Any

import numba
from filelock import FileLock
from platformdirs import user_cache_dir

from riddlewalk.locations import source_digest

# For helpers of kernels: compiled as part of each caller.
inlined = numba.njit(inline="always")


def kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile on first use, for the types of that call's arguments."""
    ready = None

    @wraps(function)
    def call(*arguments: Any) -> Any:
        nonlocal ready
        if ready is None:
            ready = _load(function, tuple(map(numba.typeof, arguments)))
        return ready(*arguments)

    return call


def _load(function: Callable[..., Any], signature: tuple[Any, ...]) -> Callable[..., Any]:
    folder = _cache_folder()
    if folder is not None:
        own = folder / f"{function.__module__}.{function.__name__}"
        usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(own)
        try:
            # Of jobs that start together, one compiles and the rest wait for its result.
            with FileLock(f"{own}.lock"):
                try:
                    return numba.njit(signature, cache=True)(function)
                except Exception:  # a damaged cache file can fail in any way
                    shutil.rmtree(own, ignore_errors=True)
                    return numba.njit(signature, cache=True)(function)
        except (OSError, NotImplementedError):  # a full disk, or one without locks
            pass
        finally:
            numba.config.CACHE_DIR = usual
    return numba.njit(signature)(function)


@cache
def _cache_folder() -> Path | None:
    """A writable folder named by the kernels' source: numba misses edits to a kernel's helpers."""
    name = source_digest("streams.py", "*/*kernel.py", "hot_potato/bins.py", "hot_potato/coin.py")
    for root in (os.environ.get("NUMBA_CACHE_DIR"), user_cache_dir(), ".snakemake"):
        if root:
            folder = Path(root, "riddlewalk", name).absolute()
            try:
                folder.mkdir(parents=True, exist_ok=True)
                tempfile.TemporaryFile(dir=folder).close()
            except OSError:
                continue
            return folder
    return None
