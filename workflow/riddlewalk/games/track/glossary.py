"""What the track's keys are called in sentences."""

from riddlewalk.setting_words import Several, Single, count_of, numbers


def _die(text: str) -> str:
    if text.startswith("["):
        return f"faces {text[1:-1]}"
    if text.startswith("{"):
        faces, weights = numbers(text)[::2], numbers(text)[1::2]
        return f"faces {', '.join(map(str, faces))} weighted {':'.join(map(str, weights))}"
    return text


def _jump(item: str) -> str:
    start, end = numbers(item)
    return f"{'ladder' if end > start else 'chute'} {start} → {end}"


TRACK_WORDS: dict[str, Single | Several] = {
    "board_length": Single("board length", count_of("space"), is_size=True),
    "die": Single("die", _die, is_text=True),
    "jumps": Several("jumps", _jump, "no jumps", short=24),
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
