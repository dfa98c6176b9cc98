"""Mistakes in a function `play` or its `formula`, each with what to change."""

import re
from itertools import takewhile
from pathlib import Path
from typing import Any

from riddlewalk.errors import RiddlewalkError
from riddlewalk.games.puzzle.errors import mistake, quoted, shown
from riddlewalk.wording import shortened

DRAW = "from `random`, `numpy.random` or a generator at the top level of the file"


def seeds_itself(line: str = "") -> RiddlewalkError:
    return mistake(
        "play seeds a generator or makes a new one, so games would repeat or could not be replayed."
        f" Remove that, and draw {DRAW}. riddlewalk seeds those from the key `seed`.{line}"
    )


def unseedable(line: str) -> RiddlewalkError:
    return mistake(f"play draws from a source that cannot be seeded. Draw {DRAW}.{line}")


def draws_nothing() -> RiddlewalkError:
    return mistake(
        "play draws no random number that riddlewalk can seed, so its games would repeat or could"
        f" not be replayed. In each game, draw {DRAW}."
    )


def not_replayed() -> RiddlewalkError:
    return mistake(
        "play gave different results when the same games were played twice. If it keeps something"
        " between games, such as a count or a list that it shuffles, make that anew inside play."
        f" Draw only {DRAW}, and from that generator only inside play."
    )


def depends_on_set_order() -> RiddlewalkError:
    return mistake(
        "play's result depends on the order of a set of strings, which differs each time that"
        " Python starts. Use a list, or put sorted(…) around the set."
    )


def bad_outcome(outcome: Any, game: str) -> RiddlewalkError:
    fix = "Return one bool, one finite number below 1e300, or a line of up to 200 characters"
    if outcome is None:
        fix += ": is a `return` missing?"
    return mistake(f"play returned {shown(outcome)} in {game}. {fix}{'.' * (outcome is not None)}")


def text_with_floats(text: str) -> RiddlewalkError:
    return mistake(
        f"play returns a float in some games, and text such as {shown(text)} in others. Return a"
        " number in every game, or turn the floats into text or whole numbers."
    )


def too_long(game: str, seconds: float, line: str) -> RiddlewalkError:
    return mistake(
        f"play has run for more than the limit of {seconds:g} seconds in {game}. Check that every"
        f" game ends, or end it after a fixed number of steps.{line}"
    )


def bad_formula(value: Any) -> RiddlewalkError:
    return mistake(
        f"formula returned {shown(value)}. Return the mean outcome as a finite number, or None."
    )


def formula_of_text() -> RiddlewalkError:
    return mistake(
        "formula gives a mean, but play returns text, which has none. Remove formula, or have play"
        " return a bool or a number."
    )


def not_compiled(error: Exception, line: str) -> RiddlewalkError:
    """Shorten numba's message, whose first lines say what is wrong, and a later one where."""
    lines = [each.strip() for each in re.sub(r"\x1b\[\d*m", "", str(error)).splitlines()]
    cause = takewhile(bool, (each for each in lines if not each.startswith("Failed in")))
    if place := re.search(r'File "(.+)", line (\d+):', "\n".join(lines)):
        line = quoted(str(Path(place[1]).absolute()), int(place[2]))
    return mistake(
        f"numba cannot compile play: {shortened(' '.join(cause), 300)}\n  Change that, or remove"
        f" `@numba.njit`. A compiled play takes no Fraction, and no generator of your own.{line}"
    )
