"""Random games, as config keys."""

from hypothesis import strategies as st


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
