"""What the earlier releases really wrote. A file that claims to be theirs is held to this."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from riddlewalk.about import __version__
from riddlewalk.game import Settings

ESTIMATE = "simulated ci_low ci_high"
VERDICT = "trials p_value verdict answer"

# The tables and columns that each release added.
ADDED = {
    "1.0.0": {
        "hot_potato/win_probability": f"seat wins trials {ESTIMATE} exact exact_fraction"
        " mean_passes exact_mean_passes",
        "hot_potato/game_length": "passes_low passes_high games simulated exact",
        "hot_potato/sample_path": "step seat",
        "hot_potato/summary": f"{VERDICT} mean_passes exact_mean_passes",
        "board/rankings": f"objective min_gap rank placement exact exact_fraction {ESTIMATE}",
        "board/landing_probability": f"space exact {ESTIMATE}",
        "board/placements": f"placement exact exact_fraction {ESTIMATE}",
        "board/summary": f"{VERDICT} method long_run_level period",
        "coin_flips/coins": "position flips heads_down",
        "coin_flips/summary": "coins_down answer",
    },
    "1.1.0": {
        "hot_potato/win_probability": "name",
        "hot_potato/convergence": "games seat wins simulated",
        "hot_potato/tallies": "seat name observed expected",
        "hot_potato/summary": "best_seat best_chance tallies_p_value",
        "board/rankings": "tied",
        "board/summary": "best_chance mean_rolls exact_mean_rolls",
    },
    "1.2.0": {
        "hot_potato/win_probability": "exact_mean_passes_fraction",
        "hot_potato/summary": "worst_seat worst_chance exact_mean_passes_fraction",
        "board/summary": "exact_mean_rolls_fraction",
        "race/win_probability": f"player wins trials {ESTIMATE} exact",
        "race/game_length": "rounds_low rounds_high games simulated exact",
        "race/jump_effects": "space to exact_taken exact_mean_turns_without",
        "race/summary": f"{VERDICT} mean_rounds exact_mean_rounds median_rounds rounds_95"
        " fewest_rounds exact_mean_turns",
    },
}
SETTINGS_OF_1_0 = {
    *("game", "seed", "trials", "students", "seating", "heads", "passes", "row_length"),
    *("board_length", "coins", "die", "min_gaps", "top", "placements"),
}
BEFORE_RECIPES = "1.0 or 1.1"  # whose files do not name their release


class Release(NamedTuple):
    version: str

    @classmethod
    def without_recipe(
        cls, points: Collection[Settings], columns: Mapping[str, Collection[str]]
    ) -> "Release":
        """1.0 if it had all of these settings, and these columns of these tables."""
        first, game = cls("1.0.0"), next(iter(points))["game"]
        fits = all(SETTINGS_OF_1_0.issuperset(settings) for settings in points) and all(
            first.had(game, table, column) for table in columns for column in columns[table]
        )
        return first if fits else cls("1.1.0")

    @property
    def name(self) -> str:
        is_unnamed = self.version in ("1.0.0", "1.1.0")
        return f"riddlewalk {BEFORE_RECIPES if is_unnamed else self.version}"

    @property
    def is_this(self) -> bool:
        return self.version == __version__

    @property
    def reason(self) -> str:
        """For passing over what it worded or drew."""
        return f"which {self.name} made"

    def had(self, game: str, table: str, column: str | None = None) -> bool:
        """A release that is not known to have lacked something must have it."""
        if self.is_this or self.version not in ADDED:
            return True
        added = [ADDED[each].get(f"{game}/{table}", "") for each in ADDED if each <= self.version]
        columns = " ".join(added).split()
        return column in columns if column else bool(columns)

    def unknown_columns(self, settings: Settings) -> set[str]:
        """Those that it could leave empty for these settings, where a new run fills them in."""
        has_formula = "heads" in settings or settings.get("seating", "complete") == "complete"
        if self.version != "1.0.0" or has_formula:
            return set()
        if settings["students"] < 16:
            return {"exact_fraction"}
        return {"exact", "exact_fraction", "exact_mean_passes", "p_value", "verdict"}

    def corrected_column(self, summary: Mapping[str, object]) -> str | None:
        """Given a row of a new summary. Without an exact answer, 1.1 overlooked its own noise."""
        is_wrong = self.version == "1.1.0" and summary.get("verdict") == "no exact answer"
        return "tallies_p_value" if is_wrong else None
