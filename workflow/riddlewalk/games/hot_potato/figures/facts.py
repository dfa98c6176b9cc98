"""What hot potato's figures say in words: their settings, their findings and their seats' names."""

import numpy as np

from riddlewalk.columns import has_exact
from riddlewalk.games.hot_potato.answer import chance_texts, where_to_sit
from riddlewalk.games.hot_potato.best_seats import Extreme, best_and_worst
from riddlewalk.games.hot_potato.game import HotPotato
from riddlewalk.games.hot_potato.glossary import WORDS
from riddlewalk.games.hot_potato.rules import grid_shape
from riddlewalk.runs import Result
from riddlewalk.wording import counted, shortened

MOST_ON_RIM = 50  # names that fit round a circle
NOTHING_TO_DRAW = "No games were played and the exact answer was not computed: nothing to draw."


def potato(result: Result) -> HotPotato:
    """Return the result's game, with its own type."""
    assert isinstance(result.run.game, HotPotato)
    return result.run.game


def setting(result: Result, with_games: bool = False) -> str:
    """Return the line of settings under a figure's title."""
    room, trials = potato(result).room, result.run.trials
    rules = room.settings() | ({} if room.heads is None else {"heads": float(room.heads)})
    phrases = {key: WORDS.phrase(key, value) for key, value in rules.items()}
    if not isinstance(room.seating, str):  # the map shows which they are
        phrases["seating"] = counted(len(room.links), "link")
    games = f"; {counted(trials, 'simulated game')}" if with_games and trials else ""
    return ", ".join(phrases.values()) + games


def finding(result: Result) -> str:
    """Say where to sit, in one sentence."""
    room, seats = potato(result).room, result.tables["win_probability"]
    if not has_exact(seats) and not result.run.trials:
        return NOTHING_TO_DRAW
    ends = best_and_worst(room, seats)
    if len(ends[0].seats) == room.students > 1:
        return f"Every seat wins 1 game in {room.students:,}."
    return where_to_sit(room, ends, chance_texts(room, seats, ends, 2), short_names(result))


def marked_ends(result: Result) -> list[tuple[Extreme, str]]:
    """Return the best and the worst seats with their chances as text, if they stand out."""
    room, seats = potato(result).room, result.tables["win_probability"]
    ends = best_and_worst(room, seats)
    pairs = zip(ends, chance_texts(room, seats, ends, 2), strict=True)
    return [(end, chance) for end, chance in pairs if 0 < len(end.seats) < room.students]


def game_finding(result: Result) -> str:
    """Say how the sample game went."""
    _, winner = first_holds(result)
    passes = counted(result.tables["sample_path"].step[-1], "pass", "passes")
    return f"In one simulated game of {passes}, {who(result, winner)} is the last, and wins."


def seat_names(result: Result) -> list[str]:
    """Return each seat's label, from the teacher's: its name, or else its number."""
    game = potato(result)
    return list(game.classroom.printed_names) or ["teacher", *map(str, range(1, game.room.seats))]


def short_names(result: Result) -> list[str]:
    """Return each seat's name, cut to fit in a sentence. The list is empty if there are none."""
    return [shortened(name, 30) for name in potato(result).classroom.printed_names]


def rim_names(result: Result) -> list[str]:
    """Return the names to write round a circle: none if the class has none, or too many to fit."""
    return seat_names(result) if 0 < len(potato(result).classroom.names) <= MOST_ON_RIM else []


def seat_label(result: Result) -> str:
    """Return the label of an axis of seats. It gives their order if the map might not show it."""
    game = potato(result)
    return "seat, row by row" if game.classroom.desks or grid_shape(game.room.seating) else "seat"


def who(result: Result, seat: int) -> str:
    """Return a student's name, or `seat 4` if the class has no names."""
    return seat_names(result)[seat] if potato(result).classroom.names else f"seat {seat}"


def first_holds(result: Result) -> tuple[np.ndarray, int]:
    """Return the pass on which each seat first held the sample game's potato, and the winner.

    The pass is infinite for a seat that never held it.
    """
    path = result.tables["sample_path"]
    holders, firsts = np.unique(path.seat, return_index=True)
    reached = np.full(potato(result).room.seats, np.inf)
    reached[holders] = path.step[firsts]
    return reached, int(reached.argmax())
