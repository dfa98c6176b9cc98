"""Play a few games twice before any job starts, to find most mistakes and to time a game."""

import inspect
from collections.abc import Iterable
from contextlib import suppress
from math import isfinite, log2
from typing import Any, NamedTuple

from riddlewalk.about import __version__, cached
from riddlewalk.digests import digest
from riddlewalk.games.puzzle import errors
from riddlewalk.games.puzzle.files import admitted
from riddlewalk.games.puzzle.function.player import Played, Player, loaded_play, new_player
from riddlewalk.games.puzzle.function.tally import checked
from riddlewalk.games.puzzle.generators import repeatable
from riddlewalk.games.puzzle.loading import fields_of

SEED = 2017
# Single games show a generator that is seeded anew in each, and longer ranges show the speed.
RANGES = [*(range(n, n + 1) for n in range(16)), *(range(2**n, 2 ** (n + 1)) for n in range(4, 11))]
ENOUGH_SECONDS, MOST_SINGLE_SECONDS = 0.02, 1
TALLY_SECONDS = 1e-7  # for each game


class Pilot(NamedTuple):
    seconds: float  # for one game, rounded so coarsely that two pilots mostly agree
    is_compiled: bool


def pilot(settings: dict[str, Any]) -> Pilot:
    """Return what a pilot finds. It is kept, or each start might cut the run into new shards."""
    if admitted(settings["sha256"]).given:  # its results may rest on anything in the notebook
        return _pilot(settings)
    return cached("pilots", digest(settings, __version__), Pilot, lambda: _pilot(settings))


def _pilot(settings: dict[str, Any]) -> Pilot:
    player = new_player(settings, SEED)
    played: dict[range, Played] = {}
    outcomes: list[Any] = []
    seconds = 0.0
    for games in RANGES:
        enough = ENOUGH_SECONDS if len(games) > 1 else MOST_SINGLE_SECONDS
        if games.start > 1 and seconds > enough:
            break
        played[games] = player(games)
        outcomes += checked(played[games].outcomes, games, player.name)
        seconds += played[games].seconds
    _check_draws(list(played.values()), player.play)
    twin = new_player(settings, SEED, is_twin=True)
    if any(twin(games)[:2] != played[games][:2] for games in reversed(played)):
        raise errors.not_replayed()
    formula_value(settings, outcomes)
    later = list(played)[len(played) // 2 :]  # the first games may have filled a cache
    each = sum(played[games].seconds for games in later) / sum(map(len, later)) + TALLY_SECONDS
    return Pilot(2.0 ** round(log2(each)), player.loop is not None)


def _check_draws(played: list[Played], play: Any) -> None:
    """Refuse a function that draws nothing, or that leaves a generator in the same state twice.

    A setting may leave nothing to chance, as a stick in one piece does, if the defaults do not.
    """
    states = [state for each in played for state in each.drawn]
    if len(set(states)) < len(states):
        raise errors.seeds_itself()
    if not states:
        defaults = {name: field.default for name, field in fields_of(play).items()}
        if not Player(play, defaults, SEED)(range(1)).drawn:
            raise errors.mistake(
                "play draws no random number that riddlewalk can seed, so its games would repeat"
                f" or could not be replayed. In each game, draw {errors.DRAW}."
            )


def formula_value(settings: dict[str, Any], outcomes: Iterable[Any]) -> float:
    """Return the user's `formula` for the mean of such outcomes, or NaN if there is none."""
    loaded = loaded_play(settings)
    value = loaded.formula
    if callable(value):
        arguments = loaded.arguments(settings)
        try:
            wanted = inspect.signature(value).parameters
            takes_all = any(each.kind is each.VAR_KEYWORD for each in wanted.values())
            with repeatable():
                value = value(**{k: v for k, v in arguments.items() if takes_all or k in wanted})
        except (Exception, SystemExit) as error:
            raise errors.failure(error, "formula") from None
    if value is None:
        return float("nan")
    if str in map(type, outcomes):
        raise errors.mistake(
            "formula gives a mean, but play returns text, which has none. Remove formula, or have"
            " play return a bool or a number."
        )
    with suppress(TypeError, ValueError, OverflowError):
        if not isinstance(value, str) and isfinite(value):
            return float(value)
    raise errors.mistake(f"formula returned {errors.shown(value)}. Return a finite number or None.")
