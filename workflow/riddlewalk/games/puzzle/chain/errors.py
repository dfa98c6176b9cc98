"""Mistakes in a Markov chain, each in a line or two that show the state and what to change."""

from typing import Any

from riddlewalk.errors import RiddlewalkError
from riddlewalk.games.puzzle.errors import mistake, shown
from riddlewalk.wording import counted


class TooLarge(RiddlewalkError):
    """A state that cannot be listed. Listing stops there, and a game that reaches it is refused."""

    limit = "memory"


class Overflow(TooLarge):
    """A state whose numbers are beyond floats."""

    limit = "overflow"


def not_a_pair(call: str, pair: Any) -> RiddlewalkError:
    return mistake(
        f"{call} yields {shown(pair)}, which is not a state and its weight. Write `yield state, 1`."
    )


def bad_weight(call: str, weight: Any) -> RiddlewalkError:
    return mistake(
        f"{call} yields the weight {shown(weight)}. Write `yield state, weight`, with an int, a"
        " Fraction or a finite float of 0 or more."
    )


def not_chances(call: str, total: float) -> RiddlewalkError:
    return mistake(
        f"the weights that {call} yields are all below 1, and add up to {total:.7g}. If they are"
        " chances, make them add up to 1. For relative weights, use ints or Fractions, or scale"
        " them so that one is 1 or more."
    )


def unhashable(call: str, state: Any) -> RiddlewalkError:
    return mistake(
        f"{call} gives the state {shown(state)}, which cannot be hashed. Use tuples for lists,"
        " frozensets for sets, and frozen dataclasses."
    )


def weight_left_out(error: RiddlewalkError, state: Any, start: Any) -> RiddlewalkError:
    """Add a hint if the error may come from `yield a, b`, which passes for a state and weight."""
    if isinstance(start, tuple) and len(start) == 2 and type(state) is type(start[0]):
        return RiddlewalkError(f"{error}\n  Is a weight missing? Write `yield (a, b), 1`.")
    return error


def no_moves(call: str) -> RiddlewalkError:
    return mistake(
        f"{call} yields no move with a weight above 0, and `outcome` does not end the game there."
        " Yield a move, or return an outcome."
    )


def over_at_start(state: Any, outcome: Any) -> RiddlewalkError:
    return mistake(
        f"the game is over before it begins: outcome({shown(state)}) is {shown(outcome)}. Return"
        " None while the game goes on; False and 0 are outcomes."
    )


def bad_outcome(state: Any, outcome: Any) -> RiddlewalkError:
    return mistake(
        f"outcome({shown(state)}) is {shown(outcome)}. Return a finite number, a bool or one line"
        " of up to 200 characters; or None while the game goes on."
    )


def unsteady(call: str) -> RiddlewalkError:
    return mistake(
        f"{call} uses chance, or changes something, so two calls can differ. Leave out `random`:"
        " yield every possibility with its weight. A state of your own class must be a frozen"
        " dataclass."
    )


def huge_outcome(state: Any, outcome: Any) -> Overflow:
    return Overflow(
        f"puzzle: outcome({shown(state)}) is {shown(outcome)}, which is beyond 10^308. Use a"
        " smaller measure, such as its logarithm."
    )


def remembers(method: str, state: Any) -> RiddlewalkError:
    return mistake(
        f"{method}({shown(state)}) gives something else on a new Puzzle. Either it depends on"
        " earlier calls, or setting the puzzle up uses chance. Put all that changes during a game"
        " in the state, and keep nothing on `self` but a cache."
    )


def unordered(state: Any) -> RiddlewalkError:
    return mistake(
        f"the state {shown(state)} cannot be sorted or told from another by its text, so the"
        " counts could change from run to run. Make its class a `@dataclass(frozen=True)`, or give"
        " it a `__repr__` that shows its values."
    )


def trapped(state: Any, count: int) -> RiddlewalkError:
    others = f" or {counted(count - 1, 'other state')}" if count > 1 else ""
    return mistake(
        f"no ending can be reached from the state {shown(state)}{others}, so a game might never"
        " end. Add a move that leads on, or an outcome."
    )


def too_long(state: Any, most: int, is_solved: bool) -> RiddlewalkError:
    advice = (
        "Use trials=0 for the exact answer alone"
        if is_solved
        else "There is no exact answer either. Have `outcome` end the game sooner"
    )
    return mistake(
        f"a game has passed the limit of {most:,} steps, at the state {shown(state)}. {advice}."
    )


def too_large(what: str, state: Any) -> TooLarge:
    problems = {
        "state": "takes over 100 kB. Keep in a state only what the rest of the game depends on",
        "moves": "has over a million moves. Split the step into several",
        "weight": "has a weight of thousands of digits. Use simpler weights, or more steps",
    }
    return TooLarge(f"puzzle: the state {shown(state)} {problems[what]}.")
