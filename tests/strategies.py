"""Random games and one real board, as config keys."""

from pathlib import Path

import yaml
from hypothesis import strategies as st

EXAMPLE = Path(__file__).parents[1] / "config/examples/chutes_and_ladders.yaml"
(SCENARIO,) = yaml.safe_load(EXAMPLE.read_text())["scenarios"]
CHUTES = {key: SCENARIO[key] for key in ("board_length", "jumps", "overshoot")}


def offsets(keys):
    """The weight of each offset from a seat, worked out from the keys alone."""
    if "passes" in keys:
        return lambda seat: dict(sorted(keys["passes"].items()))
    links = keys["seating"]
    return lambda seat: {
        other - seat: 1 for other in sorted({sum(p) - seat for p in links if seat in p})
    }


@st.composite
def rooms(draw, most=7):
    seats = draw(st.integers(2, most))
    tree = [[draw(st.integers(0, seat - 1)), seat] for seat in range(1, seats)]
    pair = st.lists(st.integers(0, seats - 1), min_size=2, max_size=2, unique=True)
    return {"seating": tree + draw(st.lists(pair, max_size=seats))}


@st.composite
def circles(draw, most=6):
    weights = draw(st.dictionaries(st.integers(-8, 8), st.integers(1, 4), max_size=3))
    return {"students": draw(st.integers(1, most)), "passes": weights | {1: 3, -2: 2}}


def dice(highest=7):
    return st.dictionaries(st.integers(1, highest), st.integers(1, 4), min_size=1, max_size=5)


@st.composite
def races(draw, longest=9, most_players=1):
    """Some of them might never end."""
    length = draw(st.integers(3, longest))
    jumps = draw(st.dictionaries(st.integers(1, length - 1), st.integers(0, length), max_size=5))
    jumps = {start: end for start, end in jumps.items() if end not in jumps}
    rests = [space for space in range(length + 1) if space not in jumps]
    die = draw(st.dictionaries(st.integers(0, 4), st.integers(1, 3), min_size=2))
    return {
        "board_length": length,
        "die": dict(sorted(die.items())),
        "jumps": jumps,
        "overshoot": draw(st.sampled_from(["leave", "stay", "bounce"])),
        "players": draw(st.integers(1, most_players)),
        "start": draw(st.sampled_from(rests[:-1])),
        "roll_again": draw(st.lists(st.sampled_from(sorted(die)), unique=True)),
        "miss_turns": draw(st.dictionaries(st.sampled_from(rests), st.integers(0, 2), max_size=3)),
    }
