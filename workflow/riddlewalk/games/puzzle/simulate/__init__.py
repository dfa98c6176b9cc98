"""Play a user's puzzle, in whichever form it has."""

from typing import Any

from riddlewalk.chance.batches import Simulator


def simulator(settings: dict[str, Any], seed: int) -> Simulator:
    """Return the simulator of the puzzle's form. Each loads libraries that the other does not."""
    if "versions" in settings:  # only a function's counts depend on them
        from riddlewalk.games.puzzle.simulate.function import FunctionSimulator

        return FunctionSimulator(settings, seed)
    from riddlewalk.games.puzzle.simulate.chain import ChainSimulator

    return ChainSimulator(settings, seed)
