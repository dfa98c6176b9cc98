"""The words for the race: its question, what its tables mean, and what its keys are called."""

from riddlewalk.game import Meaning
from riddlewalk.games.track.glossary import TRACK_WORDS
from riddlewalk.setting_words import Several, Single, Vocabulary, count_of
from riddlewalk.wording import counted

QUESTION = (
    "Players take turns to roll the die and move along the track, and the first to finish wins. "
    "How long does a game last, and does it help to go first?"
)
TABLES = {
    "win_probability": Meaning(
        "A row for each player, with the chance of winning.",
        {
            "player": "The player's place in the order of turns. Player 1 goes first.",
            "wins": "The number of simulated games that this player won.",
        },
    ),
    "game_length": Meaning(
        "A row for each range of lengths, with the chance that a game is won in one of its rounds.",
        {
            "rounds_low": "The first round of the range. Below 8,192, a range is a single round.",
            "rounds_high": "The last round of the range. Null if it takes in all longer games.",
            "games": "The number of simulated games that were won in this range.",
        },
    ),
    "jump_effects": Meaning(
        "A row for each ladder and chute, with what it does to the length of a game.",
        {
            "space": "The space on which the jump starts.",
            "to": "The space on which it ends.",
            "exact_taken": "The chance that a lone token takes the jump at least once.",
            "exact_mean_turns_without": "A lone token's mean number of turns on the board without "
            "this jump. Null if the token might then never finish, or the mean is beyond 10^308.",
            "exact_mean_rounds_without": "The game's mean number of rounds without this jump, for "
            "its real number of players. Null if it might then never end, or if it is past the "
            "budget that race.md states.",
        },
    ),
    "turns_left": Meaning(
        "A row for each space from 0, except the last and those on which a jump starts.",
        {
            "space": "The space.",
            "exact_turns_left": "A lone token's mean number of turns to finish, when it is about "
            "to roll there. Null if it might never finish from there, or the mean is over 10^308.",
        },
    ),
    "summary": Meaning(
        "The whole result in one row.",
        {
            "mean_rounds": "The mean number of rounds in a simulated game.",
            "exact_mean_rounds": "The exact mean number of rounds in a game.",
            "median_rounds": "The first round by whose end at least half of all games are over.",
            "rounds_95": "The first round by whose end at least 95% of all games are over.",
            "fewest_rounds": "The first round in which a game can be won.",
            "exact_mean_turns": "The exact mean number of turns that a lone token takes to finish, "
            "with the missed ones.",
            "exact_sd_rounds": "The standard deviation of the number of rounds in a game.",
            "likeliest_rounds": "The round in which the most games are won; of equally likely "
            "ones, the first.",
            "exact_mean_total_turns": "The exact mean number of turns in a game, of all players "
            "together, with the missed ones.",
        },
    ),
}


def _missed(space: str, turns: int) -> str:
    return f"{counted(turns, 'turn')} missed on {space}"


WORDS = Vocabulary(
    players=Single("number of players", count_of("player"), is_size=True),
    start=Single("starting space", "starting on {:,}".format),
    roll_again=Several(
        "extra rolls",
        str,
        "no extra rolls",
        "another roll on {}",
        summary="another roll on {:,} totals",
    ),
    miss_turns=Several(
        "missed turns", _missed, "no missed turns", summary="turns missed on {:,} spaces"
    ),
    **TRACK_WORDS,
)
