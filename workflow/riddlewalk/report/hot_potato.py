"""Hot potato's part of the report."""

import numpy as np

from riddlewalk.games.hot_potato.game import HotPotato
from riddlewalk.games.protocol import column
from riddlewalk.report.listing import Columns, Listing, chance_columns, listing
from riddlewalk.runs import Result
from riddlewalk.wording import amount, counted

QUESTION = (
    "The teacher starts with a potato, and it is passed on at random. The last student who has "
    "never held it wins. Where should you sit?"
)
MOST_SEATS, ENDS = 200, 20


def listings(result: Result) -> list[Listing]:
    seats, tallies, note = result.tables["win_probability"], result.tables["tallies"], ""
    rows = np.arange(len(seats))
    if len(seats) > MOST_SEATS:
        order = np.argsort(
            -np.where(np.isnan(seats.exact), column(seats, "simulated"), seats.exact), kind="stable"
        )
        rows, note = (
            np.r_[order[:ENDS], order[-ENDS:]],
            f"The {ENDS} best and {ENDS} worst of {len(seats):,} seats.",
        )
    seats = seats[rows]
    who: Columns = {"Seat": [f"{seat:,}" for seat in seats.seat], "Name": list(seats.name)}
    means = {
        "Exact passes": seats.exact_mean_passes,
        "Simulated passes": column(seats, "mean_passes"),
    }
    lengths: Columns = {
        heading: [amount(mean) if mean >= 0 else None for mean in means[heading]]
        for heading in means
    }
    about = " The passes are the mean length of the games that a seat wins."
    found = [listing("Each seat", who | chance_columns(seats, "chance") | lengths, note + about)]
    if len(tallies):
        played: Columns = {
            "Wins in class": [f"{wins:,}" for wins in tallies.observed[rows]],
            "Expected": [f"{wins:,.2f}" if wins >= 0 else None for wins in tallies.expected[rows]],
        }
        found.append(listing("The class's own games", who | played, note))
    return found


def settings(result: Result) -> dict[str, str]:
    assert isinstance(result.run.game, HotPotato)
    room, classroom = result.run.game.room, result.run.game.classroom
    shown = {"names": counted(room.students, "name")} if classroom.names else {}
    if classroom.tallies:
        shown["tallies"] = counted(sum(classroom.tallies), "game")
    if classroom.names and not isinstance(room.seating, str):
        shown["seating"] = ("a plan with " if classroom.desks else "") + counted(
            len(room.links), "link"
        )
    return shown
