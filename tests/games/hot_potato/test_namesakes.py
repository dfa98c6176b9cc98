"""A win goes to the student who won it, whoever is absent and whoever has the same name."""

from pathlib import Path

import pytest

import riddlewalk
from boxes import words
from in_process import game, load
from riddlewalk import RiddlewalkError
from riddlewalk.errors import collected_notes

pytestmark = pytest.mark.usefixtures("here")

PLAN = "Teacher,Elm,Fir\nAsh,Oak,Ash\nYew,Ash,Pine"
DESKS = {"Ash (A)": (1, 0), "Ash (B)": (1, 2), "Ash (C)": (2, 1)}


@pytest.mark.parametrize(
    ("text", "absent"),
    [
        (PLAN, None),
        (PLAN, "Elm,Fir"),
        (PLAN, "ash (a)"),
        (PLAN.replace("Elm", "(Elm)"), None),
        (PLAN.replace("Ash", "(Ash)", 1), None),
    ],
)
@pytest.mark.parametrize("label", ["Ash (B)", "Ash (C)"])
def test_a_printed_name_stays_with_its_desk(text, absent, label):
    Path("class.csv").write_text(text)
    potato = game("hot_potato", seating="class.csv", absent=absent, tallies=label)
    winner = potato.classroom.tallies.index(1)
    assert potato.classroom.desks[winner] == DESKS[label]
    assert potato.classroom.printed_names[winner] == label
    assert game("hot_potato", **potato.settings()) == potato


def test_namesakes_are_printed_with_their_letters_and_stored_as_they_were_typed():
    long = "Western Red Cedar of the Pacific Northwest"
    tables = riddlewalk.exact("hot_potato", names=["Ash", "Ash (A)", "ash", long, long])
    assert list(tables["win_probability"].name[:3]) == ["Ash", "Ash (A)", "ash"]
    for name in ("hot_potato", "worksheet"):
        shown = words(riddlewalk.draw(tables, name))
        assert {"Ash (B)", "Ash (A)", "ash (C)"} <= set(shown)
        assert {text[-3:] for text in shown if text.startswith("Western")} == {"(A)", "(B)"}


def test_in_a_circle_a_namesake_can_be_absent_and_then_cannot_have_won():
    keys = {"names": "Ash,Elm,Ash,Ash", "absent": "Ash (B)"}
    classroom = game("hot_potato", **keys, tallies="Ash (C)").classroom
    assert classroom.names[1:] == ("Ash (A)", "Elm", "Ash (C)") and classroom.tallies[3] == 1
    with pytest.raises(RiddlewalkError, match="cannot have won"):
        game("hot_potato", **keys, tallies="Ash (B)")
    with pytest.raises(RiddlewalkError, match=r"nearest names are `Ash \(A\)` and `Ash \(C\)`"):
        game("hot_potato", **keys, tallies="Ash")


@pytest.mark.parametrize(("absent", "winner"), [(None, "Ash (A)"), ("Elm,Fir", "Ash (B)")])
@pytest.mark.parametrize("seat", ["seat 3", 3])
def test_a_tally_by_seat_says_whom_it_credits(absent, winner, seat):
    Path("class.csv").write_text(PLAN)
    with collected_notes() as notes:
        potato = game("hot_potato", seating="class.csv", absent=absent, tallies={seat: 1, "Yew": 1})
    (said,) = (text for text in notes if text.startswith("tallies"))
    assert potato.classroom.tallies[3] == 1 and f"{winner} (seat 3)." in said
    assert notes[said] == bool(absent)


@pytest.mark.parametrize("typed", ["Oak,Elm,Oak", "[Oak, elm, OAK]", "1,2,1", "seat 1,Elm,seat 1"])
def test_each_mention_of_a_winner_is_a_win(typed):
    (scenario,) = load([], ["games=hot_potato", "names=Oak,Elm,Ash", f"tallies={typed}"])
    assert scenario.points[0].run.game.classroom.tallies == (0, 2, 1, 0)
