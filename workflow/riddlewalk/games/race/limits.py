"""Refuse, before any job starts, a race that cannot be played or would take too long."""

from riddlewalk.errors import RiddlewalkError
from riddlewalk.games.race.rules import Race
from riddlewalk.games.track.keys import check_ending, check_fit
from riddlewalk.wording import as_typed, duration, listed, roughly

MOST_SPACES, MOST_JUMPS = 10_000, 1000
MOST_STEPS = 10**9  # spaces × faces × junctions, which is the work of finding a game's length
# Mean turns or rolls. The rounds of the most trials that can be asked for then fit in 64 bits.
LONGEST_GAME = 5_000_000
MOST_SECONDS = 600  # of following one token


def check_sizes(race: Race, die: str) -> None:
    """Check the limits that follow from the settings alone."""
    if race.length > MOST_SPACES:
        raise RiddlewalkError(
            f"board_length: a race can have up to {MOST_SPACES:,} spaces. Use a shorter board."
        )
    if len(race.jumps) > MOST_JUMPS:
        raise RiddlewalkError(
            f"jumps: a race can have up to {MOST_JUMPS:,}, and this has {len(race.jumps):,}. Use "
            "fewer."
        )
    check_fit(race)
    if race.start >= race.length:
        raise RiddlewalkError(
            f"start: {race.start} is not before the last space, {race.length:,}. Start earlier, "
            "or raise `board_length`."
        )
    if (end := dict(race.jumps).get(race.start)) is not None:
        raise RiddlewalkError(
            f"start: a jump starts on space {race.start}. Start on {end}, where it ends, or remove "
            "it from `jumps`."
        )
    if race.miss_turns and (space := race.miss_turns[-1][0]) > race.length:
        raise RiddlewalkError(
            f"miss_turns: space {space} is off the board. Use spaces before {race.length:,}, or "
            "raise `board_length`."
        )
    if impossible := sorted(set(race.roll_again) - set(race.die.faces)):
        raise RiddlewalkError(
            f"roll_again: the die {as_typed(die)} cannot total {impossible[0]}. Choose from "
            f"{listed(race.die.faces)}, or change `die`."
        )
    if race.length * len(race.die.faces) * race.junctions > MOST_STEPS:
        raise RiddlewalkError(
            f"die: its {len(race.die.faces):,} totals are too many for so long a board with these "
            "`jumps` and this `overshoot`. Use a smaller die, fewer jumps or a shorter board."
        )


def check_missed_turns(race: Race) -> None:
    """Refuse missed turns on a space where a jump starts, since no token rests there."""
    jumps = dict(race.jumps)
    if space := next((space for space, _ in race.miss_turns if space in jumps), None):
        raise RiddlewalkError(
            f"miss_turns: a jump starts on space {space}, so no token rests there. To miss turns"
            f" after it, give space {jumps[space]}, where it ends. Or remove one of the two."
        )


def check_play(race: Race) -> None:
    """Check the limits for which a token's mean length has to be worked out."""
    from riddlewalk.games.race import cost  # the default run is planned without numpy
    from riddlewalk.games.race.exact.means import means

    check_ending(race, race.start)
    alone = means(race.alone)
    turns, rolls = alone.most_turns, alone.most_rolls
    length = f"{roughly(rolls)} rolls" if rolls > 2 * turns else f"{roughly(turns)} turns"
    key, fix = _cause(race, is_waiting=turns > 2 * rolls)
    mean = f"From space {alone.slowest_space}, a token needs {length} on average"
    problem = f"{key}: the game is too long. {mean}"
    if not (turns <= LONGEST_GAME and rolls <= LONGEST_GAME):
        raise RiddlewalkError(f"{problem}, and the limit is {roughly(LONGEST_GAME)}. {fix}")
    if (seconds := cost.of_following(race)) > MOST_SECONDS:
        raise RiddlewalkError(
            f"{problem}. The exact answer would take {duration(seconds)}, and the limit is "
            f"{duration(MOST_SECONDS)}. {fix}"
        )


def _cause(race: Race, is_waiting: bool) -> tuple[str, str]:
    """Return the key that most likely makes a game long, and what to do about it."""
    if is_waiting:
        return "miss_turns", "Miss fewer turns."
    if race.has_chutes:
        return "jumps", "Use fewer or shorter chutes, or a shorter board."
    return "die", "Use a die that moves the token more often, or a shorter board."
