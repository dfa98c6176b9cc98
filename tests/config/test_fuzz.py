"""Any input gives a result or a RiddlewalkError."""

import os
from contextlib import suppress
from io import BytesIO

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from in_process import game, load
from riddlewalk import RiddlewalkError
from riddlewalk.config.layers import key_names, models
from riddlewalk.config.scenarios import Config
from riddlewalk.config.sources import Source

pytestmark = pytest.mark.usefixtures("here")
EXAMPLES = 300 if os.environ.get("RIDDLEWALK_TEST_ALL") else 60
quick = settings(max_examples=EXAMPLES, suppress_health_check=[HealthCheck.function_scoped_fixture])

KEYS = [*key_names(models()), "name", "game", "sweep"]


def made_of(*parts):
    return st.lists(st.sampled_from(parts) | st.characters(), max_size=12).map("".join)


TEXT = made_of(
    *"0123456789 ,.:/%-+e_[]{}'\"&*!#\n\t\0",
    "..",
    "null",
    "grid ",
    "x",
    "all",
    "board",
    "a.csv",
    "~",
    "1e99",
)
VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 12)
    | st.integers()
    | st.floats()
    | st.binary(max_size=3)
    | TEXT,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(KEYS) | st.integers(-2, 9) | TEXT, inner, max_size=3)
    ),
    max_leaves=8,
)


@settings(quick, max_examples=2 * EXAMPLES)
@given(
    st.sampled_from(KEYS),
    VALUES,
    st.sampled_from(["top", "scenario", "sweep"]),
    st.sampled_from(["hot_potato", "board", "race"]),
)
def test_values(key, value, place, name):
    entry = {"name": "a", "game": name} | (
        {key: value} if place == "scenario" else {"sweep": {key: value}}
    )
    with suppress(RiddlewalkError):
        Config([Source({key: value} if place == "top" else {"games": [], "scenarios": [entry]})])


@quick
@given(st.sampled_from(KEYS), TEXT)
def test_config_text(here, key, text):
    (here / "a.yaml").write_bytes(f"{key}: {text}".encode(errors="surrogatepass"))
    with suppress(RiddlewalkError):
        load([], [f"{key}={text}"])
    with suppress(RiddlewalkError):
        load([here / "a.yaml"])


@settings(quick, max_examples=2 * EXAMPLES)
@given(
    made_of(
        "d",
        "d6",
        "2d4",
        "W",
        "%",
        "kh",
        "kl",
        "dl",
        "k",
        "+",
        "-",
        " ",
        "0",
        "1",
        "3",
        "20",
        "999",
        "!",
    )
)
def test_dice(text):
    with suppress(RiddlewalkError):
        die = game("board", die=text).rules.die
        assert 0 <= die.faces[0] <= die.faces[-1] <= 1000 and min(die.weights) > 0


@settings(quick, max_examples=2 * EXAMPLES)
@given(
    st.sampled_from(["seating", "links", "names", "tallies"]),
    st.lists(
        made_of("Teacher", "Ash", "Elm", "Room 1", "1", "2", *',,,;\t "#-\r', "sep=", "{}"),
        max_size=5,
    ).map("\n".join),
    st.sampled_from(["utf-8", "utf-16", "cp1252"]),
    st.binary(max_size=2),
)
def test_class_files(here, key, text, encoding, junk):
    (here / "a.csv").write_bytes(text.encode(encoding, errors="replace") + junk)
    with suppress(RiddlewalkError):
        assert not game("hot_potato", **{key: "a.csv"}).room.unreachable()


book = Workbook()
book.active.append(["Teacher", "Ash", 7])
book.save(WORKBOOK := BytesIO())


@settings(quick, max_examples=EXAMPLES // 3)
@given(st.floats(0, 1), st.binary(max_size=4))
def test_damaged_workbooks(here, share, junk):
    data = WORKBOOK.getvalue()
    place = int(share * len(data))
    (here / "a.xlsx").write_bytes(data[:place] + junk + data[place + 4 :])
    with suppress(RiddlewalkError):
        assert game("hot_potato", seating="a.xlsx").classroom.names == ("Teacher", "Ash", "7")
