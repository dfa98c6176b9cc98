"""What the track's keys are called in sentences."""

from riddlewalk.games.track.rules import Die, Jumps
from riddlewalk.setting_words import Several, Single, count_of
from riddlewalk.wording import counted


def die_words(die: Die) -> str:
    """Write a die as `2d6`, `faces 1, 1, 2` or `faces 1, 2 weighted 9:1`."""
    if isinstance(spelling := die.spelling, str):
        return spelling
    weights = f" weighted {':'.join(map(str, die.weights))}" if isinstance(spelling, dict) else ""
    return f"faces {', '.join(map(str, spelling))}{weights}"


def jump_words(start: int | str, end: int) -> str:
    """Write a jump as `ladder 4 → 14`."""
    return f"{'ladder' if end > int(start) else 'chute'} {start} → {end}"


def jumps_counted(jumps: Jumps) -> str:
    """Write how many jumps there are, as `6 ladders and 7 chutes`."""
    ladders = sum(end > start for start, end in jumps)
    return f"{counted(ladders, 'ladder')} and {counted(len(jumps) - ladders, 'chute')}"


TRACK_WORDS: dict[str, Single | Several] = {
    "board_length": Single("board length", count_of("space"), is_size=True),
    "die": Single("die", str, is_text=True),
    "jumps": Several("jumps", jump_words, "no jumps"),
    "sheet": Single("sheet", "sheet {}".format, {"none": "the usual sheet"}, is_text=True),
    "overshoot": Single(
        "rule at the end",
        str,
        {
            "leave": "overshooting ends the game",
            "stay": "overshooting stays put",
            "bounce": "overshooting bounces back",
        },
    ),
}
