"""What the solver hands to the tables."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple


class Solution(NamedTuple):
    """A chain's exact answer. Without any values, it stands for a function, which has none."""

    sample: Sequence[tuple[str, float, int]] = ()  # one game's first states, from `Rules.wander`
    states: int = 0  # that were listed
    is_whole: bool = True  # whether those are all
    failure: str | None = None  # why it is unsolved: the listing's limit, or `accuracy`
    outcomes: Sequence[Any] = ()  # none, if it is unsolved
    chances: Sequence[float | None] = ()  # None where the error could be too large
    fractions: Sequence[str | None] = ()  # none, if it was solved in floats
    mean_steps: float | None = None
    mean_fraction: str | None = None
    mean_outcome: float | None = None
    mean_outcome_error: float | None = None
    # Why `chances`, `steps` or `outcome` is None: `unsettled`, `accuracy` or `size`.
    missing: Mapping[str, str] = {}
    lengths: Sequence[float] = ()  # the chance of each bin, if they were within the budget
    longer: float = 0  # and of all longer games
    most_steps_left: float | None = None  # where they were not

    def with_mean_outcome(self, mean: float, error: float) -> "Solution":
        """Set the mean outcome. What is left where gains and losses cancel is only rounding."""
        return self._replace(
            mean_outcome=mean * (abs(mean) > error) + 0.0, mean_outcome_error=error
        )
