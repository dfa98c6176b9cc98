"""The board game's words: its question, what its tables mean, and what its keys are called."""

from riddlewalk.game import Meaning
from riddlewalk.games.track.glossary import TRACK_WORDS
from riddlewalk.setting_words import Several, Single, Vocabulary, count_of
from riddlewalk.wording import counted

QUESTION = (
    "You place your coins on a track, then roll the die and move forward again and again. You "
    "survive only by landing on a coin. Where should they go?"
)
CREDIT = "The board game is from FiveThirtyEight's column The Riddler (2016-10-14)."
PLACEMENT = "The spaces that hold the coins, as a list: `[4, 5, 6]`."

TABLES = {
    "rankings": Meaning(
        "The best and the worst placements of the coins, each with its chance of surviving.",
        {
            "objective": "Which list the row is in: `best` or `worst`.",
            "min_gap": "The least distance allowed between two coins in this list.",
            "rank": "The place in the list, by `exact` rounded to 12 decimals. Equal chances "
            "share a rank, as in 1, 1, 3, and the placement with lower spaces comes first.",
            "placement": PLACEMENT,
            "tied": "Whether another placement has the same rank, even one that `top` cut off.",
        },
    ),
    "placements": Meaning(
        "The placements that you gave in `placements`, if any, each with its chance of surviving.",
        {"placement": PLACEMENT},
    ),
    "landing_probability": Meaning(
        "A row for each space, with the chance that the token ever lands on it.",
        {"space": "The space, from 1 to `board_length`."},
    ),
    "summary": Meaning(
        "The whole result in one row.",
        {
            "method": "Why no placement that was left out could be in the rankings.",
            "long_run_level": "The chance of landing on a space far along the board, if the space "
            "is a multiple of `period`. Null with `jumps`, `stay` or `bounce`.",
            "period": "The token lands only on multiples of this: 2 for a die with only even "
            "faces. It is given as 1 with `jumps`, `stay` or `bounce`.",
            "best_chance": "The best placement's chance of surviving, at the least of `min_gaps`.",
            "mean_rolls": "The mean number of rolls in a simulated game. Null if the simulation "
            "stops before the end of the board.",
            "exact_mean_rolls": "The exact mean number of rolls in a game.",
            "exact_mean_rolls_fraction": "`exact_mean_rolls` as a fraction. Null if it has more "
            "than 60 digits, on a board of more than 1,000 spaces, and with `jumps`, `stay` or "
            "`bounce`.",
        },
    ),
}


def _needed(coins: int) -> str:
    return f"{counted(coins, 'coin')} needed"


def _joined(placement: list[int]) -> str:
    return " + ".join(map(str, placement))


WORDS = Vocabulary(
    coins=Single("number of coins", count_of("coin"), is_size=True),
    top=Single("length of the rankings", lambda rows: f"the top {rows:,}", is_stated=False),
    need=Single("coins needed", _needed, {"all": "all coins needed"}),
    min_gaps=Several("gaps between coins", str, "any gap", "gaps of at least {}", is_stated=False),
    placements=Several("placements", _joined, "no placements", "coins on {}", is_stated=False),
    **TRACK_WORDS,
)
