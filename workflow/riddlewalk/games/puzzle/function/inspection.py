"""Read a function's bytecode, to find the generators that it uses and any that it seeds or makes.

Playing cannot show all of this. A new `default_rng(1)` in every game is replayed perfectly, and a
`seed` may lie in a branch that is rarely taken.
"""

import builtins
import dis
import inspect
import os
import random
import uuid
from collections.abc import Collection, Iterator
from enum import EnumType
from functools import partial
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from riddlewalk.games.puzzle.errors import DRAW, mistake, quoted, seeds_itself
from riddlewalk.games.puzzle.files import is_users_code
from riddlewalk.games.puzzle.generators import Generator

SEEDABLE = (random.Random, np.random.RandomState, np.random.Generator)
SEEDING = (random.seed, np.random.seed, np.random.default_rng, *SEEDABLE)
ATTRIBUTE = ("LOAD_ATTR", "LOAD_METHOD")
UNSEEDABLE = (os.urandom, uuid.uuid4, random.SystemRandom)


class Inspection:
    """What `play` and the user's other functions that it reaches refer to by name."""

    def __init__(self, play: Any) -> None:
        self.code: CodeType | None = getattr(_unwrapped(play), "__code__", None)
        self.uses_sets = self.uses_text = False
        self._generators: dict[int, Generator] = {}
        self._seen: dict[int, Any] = {}
        self._scopes: list[dict[str, Any]] = []
        self._visit(play)
        # These come last, so that a notebook's other generators change no stream of those it names.
        for scope in self._scopes:
            for name in sorted(scope):
                self._note_generator(scope[name])

    @property
    def generators(self) -> list[Generator]:
        """The user's own generators, outside any function."""
        return list(self._generators.values())

    def _visit(self, value: Any) -> None:
        """Look into a function, or the functions of a class, an object or a collection."""
        if id(value) in self._seen or not self.code:
            return
        self._seen[id(value)] = value
        for function in _functions(value):
            if is_users_code(function.__code__.co_filename, self.code.co_filename):
                self._scopes.append(_scope(function))
                self._read(function.__code__, self._scopes[-1])

    def _read(self, code: CodeType, scope: dict[str, Any]) -> None:
        value = None
        for step in dis.get_instructions(code):
            if step.opname in ("LOAD_GLOBAL", "LOAD_DEREF"):
                value = scope.get(step.argval, getattr(builtins, step.argval, None))
            elif step.opname in ATTRIBUTE and isinstance(value, (ModuleType, *SEEDABLE)):
                value = getattr(value, step.argval, None)
            else:
                value = step.argval if step.opname == "LOAD_CONST" else None
            kind = value if isinstance(value, type) else type(value)
            self.uses_sets |= (
                step.opname == "BUILD_SET" or kind in (set, frozenset) or value is hash
            )
            self.uses_text |= step.opname.startswith("FORMAT_") or has_strings(value)
            if isinstance(value, CodeType):
                self._read(value, scope)
            elif value is not None:
                _check(value, code.co_filename, step.positions and step.positions.lineno)
                self._note_generator(value)
                self._visit(value)

    def _note_generator(self, value: Any) -> None:
        owner = _owner(value)
        is_global = owner is _owner(random.random) or owner is _owner(np.random.random)
        if isinstance(owner, SEEDABLE) and not (
            is_global or isinstance(owner, random.SystemRandom)
        ):
            self._generators.setdefault(id(owner), Generator.of(f"{len(self._generators)}", owner))


def has_strings(value: Any) -> bool:
    """Whether a value holds or makes anything that is hashed as a string is."""
    if isinstance(value, Collection) and not isinstance(value, type | range | np.ndarray):
        return isinstance(value, str) or "'" in repr(value)
    return value is str or value is chr or isinstance(value, EnumType)


def _owner(value: Any) -> Any:
    """Return the object that a method is bound to. Any other value is its own owner."""
    return getattr(value, "__self__", value) if inspect.isroutine(value) else value


def _check(value: Any, file: str, line: int | None) -> None:
    if any(value is each for each in UNSEEDABLE) or isinstance(_owner(value), random.SystemRandom):
        raise mistake(f"play's random numbers cannot be seeded. Draw {DRAW}.{quoted(file, line)}")
    is_seed = isinstance(_owner(value), SEEDABLE) and getattr(value, "__name__", "") == "seed"
    if is_seed or any(value is each for each in SEEDING):
        raise seeds_itself(quoted(file, line))


def _functions(value: Any) -> Iterator[FunctionType]:
    if isinstance(value, dict | list | tuple):
        parts = value.values() if isinstance(value, dict) else value
    else:
        parts = [value, *vars(value if isinstance(value, type) else type(value)).values()]
    for part in filter(callable, parts):
        if isinstance(function := _unwrapped(part), FunctionType):
            yield function


def _unwrapped(function: Any) -> Any:
    return inspect.unwrap(function.func if isinstance(function, partial) else function)


def _scope(function: FunctionType) -> dict[str, Any]:
    """Return the names that a function can see outside itself."""
    cells = zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
    return function.__globals__ | {name: cell.cell_contents for name, cell in cells}
