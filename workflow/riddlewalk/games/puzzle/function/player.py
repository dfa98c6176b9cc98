"""Call `play` for a range of games, with its generators seeded and a limit on each game's time."""

import contextvars
import ctypes
import inspect
import os
import re
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import redirect_stdout
from functools import lru_cache, partial
from pathlib import Path
from threading import Thread
from types import FunctionType
from typing import Any, NamedTuple

import numpy as np

from riddlewalk.chance.dealing import seed_block
from riddlewalk.digests import digest
from riddlewalk.errors import RiddlewalkError
from riddlewalk.games.puzzle import generators
from riddlewalk.games.puzzle.errors import failure, mistake, quoted, users_line
from riddlewalk.games.puzzle.files import admitted
from riddlewalk.games.puzzle.function.inspection import Inspection
from riddlewalk.games.puzzle.loading import Loaded, load
from riddlewalk.wording import shortened

MOST_SECONDS = 30  # for one game
GLANCES = 60  # at the game in play, within that time

_kept: dict[tuple[str, bool], Loaded] = {}  # compiled functions, by their code and `is_twin`


class Played(NamedTuple):
    outcomes: list[Any]
    drawn: set[bytes]  # the last state of each generator that the last block drew from
    seconds: float  # of processor time, without the seeding


def _is_compiled(play: Any) -> bool:
    """Whether `@numba.njit` stands above a function."""
    return bool(getattr(play, "targetoptions", {}).get("nopython"))


class Player:
    """Plays ranges of games of one function, with given arguments and a seed.

    The games run in a thread of their own, so that even a compiled one can be given up on. numba's
    generators belong to a thread, so those of the caller are never touched.
    """

    def __init__(self, play: Any, arguments: dict[str, Any], seed: int) -> None:
        self.play, self.seed, self.inspection = play, seed, Inspection(play)
        # The stream does not depend on the file's text, so a new comment keeps the counts.
        self._key = digest(seed, repr(sorted(arguments.items())))
        self._generators = [*generators.global_generators(), *self.inspection.generators]
        self._values = tuple(arguments.values())
        self.loop = _compiled(play, self._values) if _is_compiled(play) else None
        self._function = _bound(play, arguments)
        # The game in play is the first of its block, plus those that either loop has finished.
        self._first, self._block, self._finished = 0, list[Any](), np.zeros(1, np.int64)

    def name(self, game: int) -> str:
        """Name a game for a message, counting from 1."""
        return f"game {game + 1:,} (seed {self.seed})"

    def __call__(self, games: range) -> Played:
        result: Future[Played] = Future()
        context = contextvars.copy_context()  # it holds the settings of `decimal` and numpy
        thread = Thread(target=context.run, args=(self._work, games, result), daemon=True)
        null = Path(os.devnull)
        with generators.borrowed(self._generators), null.open("w") as void, redirect_stdout(void):
            thread.start()
            try:
                return self._awaited(result, thread)
            finally:
                if not result.done():  # this ends Python code, and compiled code as it returns
                    ident = ctypes.c_ulong(thread.ident or 0)
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, ctypes.py_object(SystemExit))
                    thread.join(0.1)

    @property
    def _game(self) -> int:
        return self._first + len(self._block) + int(self._finished[0])

    def _awaited(self, result: Future[Played], thread: Thread) -> Played:
        """Wait for the games. Time is counted in glances, so a computer may sleep meanwhile."""
        game, glances = -1, 0
        while not wait([result], MOST_SECONDS / GLANCES).done:
            game, glances = self._game, glances + 1 if game == self._game else 0
            if glances >= GLANCES:
                stack = traceback.extract_stack(sys._current_frames().get(thread.ident or 0))
                del stack[: [frame.name for frame in stack].index("_work")]
                raise mistake(
                    f"play has passed the limit of {MOST_SECONDS:g} seconds in {self.name(game)}."
                    f" Check that every game ends, or limit its steps.{users_line(stack)}"
                )
        return result.result()

    def _work(self, games: range, result: Future[Played]) -> None:
        try:
            result.set_result(self._play(games))
        except BaseException as error:
            result.set_exception(self._failure(error, self._game))

    def _play(self, games: range) -> Played:
        # Compiled games get the seeds that they would have had in Python, for `_failure`.
        used = [*self._generators, *generators.numba_generators("" if self.loop else "numba ")]
        outcomes, seconds = [], 0.0
        for block in _blocks(games):
            generators.seed_all(used, f"{self._key} {block.start}")
            if block.stop == games.stop:
                seeded = generators.states_of(used)
            began = time.thread_time()
            outcomes += self._play_block(block)
            seconds += time.thread_time() - began
        del outcomes[: len(outcomes) - len(games)]  # those before the first game in its block
        return Played(outcomes, generators.states_of(used) - seeded, seconds)

    def _play_block(self, block: range) -> list[Any]:
        self._first, self._block, self._finished[0] = block.start, [], 0
        if self.loop:
            return self.loop(self._values, len(block), self._finished)
        play, outcomes = self._function, self._block
        for _ in block:
            outcomes.append(play())
        return outcomes

    def _failure(self, error: BaseException, game: int) -> RiddlewalkError:
        """Return the error to show. Compiled code has no traceback, so Python replays its block."""
        call = f"in {self.name(game)}, play"
        if self.loop and isinstance(error, Exception):
            generators.seed_all(self._generators, f"{self._key} {self._first}")
            try:
                for _ in range(self._first, game + 1):
                    self.play.py_func(*self._values)
            except Exception as again:
                if type(again) is type(error):
                    return failure(again, call)
        return failure(error, call)


def loaded_play(settings: dict[str, Any], is_twin: bool = False) -> Loaded:
    """Load the file anew, unless `play` is compiled: that keeps nothing, and is slow to load."""
    code, key = admitted(settings["sha256"]), (settings["sha256"], is_twin)
    loaded = _kept.get(key) or load(code)
    if _is_compiled(loaded.puzzle) and not code.given:
        _kept[key] = loaded
    return loaded


def new_player(settings: dict[str, Any], seed: int, is_twin: bool = False) -> Player:
    """Return a player for a game's `shard_settings`. A twin has its own load of the file."""
    loaded = loaded_play(settings, is_twin)
    return Player(loaded.puzzle, loaded.arguments(settings), seed)


def _bound(play: Any, arguments: dict[str, Any]) -> Callable[[], Any]:
    """Return `play` with these arguments. A copy that has them as defaults is quickest to call."""
    is_plain = inspect.isfunction(play) and inspect.unwrap(play) is play
    if is_plain and play.__code__.co_argcount == len(arguments):
        values = tuple(arguments.values())
        return FunctionType(play.__code__, play.__globals__, None, values, play.__closure__)
    return partial(play, **arguments)


def _blocks(games: range) -> Iterator[range]:
    """Yield the seeding blocks that hold the games. The last ends with them."""
    block = seed_block(games.start)
    while block.start < games.stop:
        yield range(block.start, min(block.stop, games.stop))
        block = seed_block(block.stop)


def _compiled(play: Any, values: tuple[Any, ...]) -> Callable[..., list[Any]]:
    """Return a loop around a function of numba's, compiled for these values' types."""
    try:
        (loop := _loop_around(play))(values, 0, np.zeros(1, np.int64))
    except Exception as error:
        # The first paragraph of numba's message says what is wrong, and a later one may say where.
        text = re.sub(r"\x1b\[\d*m|Failed\sin .*\n", "", str(error))
        cause = shortened(" ".join(text.partition("\n\n")[0].split()), 300)
        place, code = re.search(r'File "(.+)", line (\d+):', text), play.py_func.__code__
        file, line = place.groups() if place else (code.co_filename, code.co_firstlineno)
        raise mistake(
            f"numba cannot compile play: {cause}\n  Change that, or remove `@numba.njit`. A"
            " compiled play takes no Fraction, and no generator of your own."
            + quoted(str(Path(file).absolute()), int(line))
        ) from None
    return loop


@lru_cache(maxsize=8)
def _loop_around(play: Any) -> Callable[..., list[Any]]:
    from numba import njit

    @njit(nogil=True)
    def loop(values: tuple[Any, ...], games: int, finished: np.ndarray) -> list[Any]:
        outcomes = []
        for _ in range(games):
            outcomes.append(play(*values))
            finished[0] += 1
        return outcomes

    return loop
