"""Seed the random generators that a puzzle's code can draw from, and put them back afterwards."""

import hashlib
import pickle
import random
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple


class Generator(NamedTuple):
    """One interface to the generators of Python, numpy and numba."""

    name: str  # which gives it a stream of its own
    seed: Callable[[bytes], object]
    get_state: Callable[[], Any]
    set_state: Callable[[Any], object]

    @classmethod
    def of(cls, name: str, given: Any) -> "Generator":
        """Adapt a Random, RandomState or Generator, or the module `random` or `numpy.random`."""
        if hasattr(given, "getstate"):
            return cls(name, lambda key: given.seed(_number(key)), given.getstate, given.setstate)
        if hasattr(given, "get_state"):
            return cls(name, lambda key: given.seed(_words(key)), given.get_state, given.set_state)
        bits = given.bit_generator
        set_state = partial(setattr, bits, "state")
        return cls(
            name,
            lambda key: set_state(type(bits)(_number(key)).state),
            lambda: bits.state,
            set_state,
        )


def _number(key: bytes) -> int:
    return int.from_bytes(key, "little")


def _words(key: bytes) -> Any:
    return sys.modules["numpy"].frombuffer(key, "<u4")


def global_generators() -> list[Generator]:
    """Return the generators behind the functions of `random` and `numpy.random`."""
    import numpy.random  # only now, since a run without a puzzle starts without numpy

    return [Generator.of("random", random), Generator.of("numpy.random", numpy.random)]


def numba_generators(prefix: str) -> list[Generator]:
    """Return this thread's generators for compiled code, if numba is in use.

    numba's public way to seed them must be compiled, takes only 32 bits, and shows no state.
    """
    if (numba := sys.modules.get("numba._helperlib")) is None:
        return []

    def adapted(name: str, address: int) -> Generator:
        seed, get_state, set_state = numba.rnd_seed, numba.rnd_get_state, numba.rnd_set_state
        return Generator(
            prefix + name, *(partial(f, address) for f in (seed, get_state, set_state))
        )

    return [
        adapted("random", numba.rnd_get_py_state_ptr()),
        adapted("numpy.random", numba.rnd_get_np_state_ptr()),
    ]


def seed_all(generators: Iterable[Generator], key: str) -> None:
    """Give each generator a seed of 256 bits, which follows from the key and its name."""
    for generator in generators:
        generator.seed(hashlib.sha256(f"{key} {generator.name}".encode()).digest())


@contextmanager
def borrowed(generators: Iterable[Generator]) -> Iterator[None]:
    """Leave the generators as they were, whatever the block draws from them."""
    states = [(generator, generator.get_state()) for generator in generators]
    try:
        yield
    finally:
        for generator, state in states:
            generator.set_state(state)


@contextmanager
def repeatable() -> Iterator[None]:
    """Give the user's code the same random numbers in every job, whatever the run's seed is."""
    with borrowed(generators := global_generators()):
        seed_all(generators, "loading")
        yield


def states_of(generators: Iterable[Generator]) -> set[bytes]:
    """Return the generators' states. Each changes whenever its generator is drawn from."""
    return {pickle.dumps(generator.get_state()) for generator in generators}
