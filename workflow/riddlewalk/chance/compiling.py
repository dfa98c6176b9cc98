"""Compile a kernel once and share it between jobs, through numba's cache."""

import shutil
import sys
from collections.abc import Callable
from contextlib import nullcontext
from functools import wraps
from pathlib import Path
from typing import Any

import numba
from filelock import FileLock
from numba import njit
from numba.core.registry import cpu_target

from riddlewalk.about import cache_folder
from riddlewalk.digests import digest
from riddlewalk.source_code import code_digest

# Without flock, the lock is a marker file, which a killed job leaves behind for ever.
LOCK_SECONDS = 30

# No check for division by zero, which would keep loops from being vectorised. `fastmath` stays
# off: fused or reordered arithmetic would give other last digits on other processors.
OPTIONS: dict[str, Any] = {"error_model": "numpy", "nogil": True}

# Decorators for the helpers of a kernel: compiled into each caller, or as a function of its own.
inlined = njit(inline="always", **OPTIONS)
called = njit(**OPTIONS)

_unusable: set[Path] = set()  # cache folders that have failed, and are not tried again


def kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Decorate a function so that its first call compiles it, for those types of argument."""
    ready = None

    @wraps(function)
    def call(*arguments: Any) -> Any:
        nonlocal ready
        if ready is None:
            ready = _load(function, tuple(map(numba.typeof, arguments)))
        return ready(*arguments)

    return call


def _load(function: Callable[..., Any], signature: tuple[Any, ...]) -> Callable[..., Any]:
    """Return the compiled function: from the cache if it can be used, and otherwise afresh."""
    folder = cache_folder("kernels")
    if folder is not None and folder not in _unusable:
        # numba does not notice an edit to a kernel's helpers, so the folder's name has a digest of
        # all the code that the kernel may call. Each folder holds a single build, because two jobs
        # that add builds to one folder at once can end up loading each other's.
        code = code_digest([function.__module__.removeprefix("riddlewalk.")])
        processor = cpu_target.target_context.codegen().magic_tuple()
        build = digest(code, processor, str(signature), sys.version, numba.__version__)
        own = folder / f"{function.__module__}.{function.__name__}-{build}"
        usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(own)
        try:
            # Of jobs that start together, one compiles and the rest wait for its result. They
            # need not take turns to load a kernel that is already there.
            is_compiled = any(own.rglob("*.nbc"))
            with nullcontext() if is_compiled else FileLock(f"{own}.lock", timeout=LOCK_SECONDS):
                try:
                    return njit(signature, cache=True, **OPTIONS)(function)
                except Exception:  # a damaged cache file can fail in any way
                    shutil.rmtree(own, ignore_errors=True)
                    return njit(signature, cache=True, **OPTIONS)(function)
        except (OSError, NotImplementedError):  # a time-out, a full disk, or one without locks
            _unusable.add(folder)
        finally:
            numba.config.CACHE_DIR = usual
    return njit(signature, **OPTIONS)(function)
