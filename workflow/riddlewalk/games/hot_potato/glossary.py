"""The words for hot potato: its question, what its tables mean, and what its keys are called."""

from riddlewalk.game import Meaning
from riddlewalk.games.hot_potato.rules import grid_shape
from riddlewalk.setting_words import Several, Single, Vocabulary, count_of, digits_typed, share
from riddlewalk.wording import counted

QUESTION = (
    "The teacher starts with a potato, and it is passed on at random. The last student who has "
    "never held it wins. Where should you sit?"
)
CREDIT = (
    "Hot potato is from FiveThirtyEight's column The Riddler (2017-08-04)"
    ", and its two polar panels are Jason Ash's idea."
)
SEAT = "The student's seat, numbered from 1."
NAME = "The student's name. Null if the class has no names."
MEAN_FRACTION = (
    "`exact_mean_passes` as a fraction, in text. Null if it has over 60 digits or was not computed "
    "in fractions."
)

TABLES = {
    "win_probability": Meaning(
        "A row for each student, with the chance of winning.",
        {
            "seat": SEAT,
            "wins": "The number of simulated games that the seat won.",
            "mean_passes": "The mean number of passes in those games. Null if it won none.",
            "exact_mean_passes": "The exact mean number of passes in a game that the seat wins. "
            "Null if it was not computed, or if the seat wins too seldom for it to be accurate.",
            "name": NAME,
            "exact_mean_passes_fraction": MEAN_FRACTION,
        },
    ),
    "game_length": Meaning(
        "A row for each range of lengths, with the chance that a game takes so many passes.",
        {
            "passes_low": "The fewest passes in the range. Below 8,192 a range is a single "
            "length; above, each doubling is cut into 512 ranges.",
            "passes_high": "The most passes in the range. Null in a last row that stands for all "
            "longer games.",
            "games": "The number of simulated games whose length is in the range.",
        },
    ),
    "sample_path": Meaning(
        "The first simulated game, with a row for each pass. A game of over 20,000 passes keeps "
        "evenly spaced ones, and each pass that reaches a new student.",
        {
            "step": "The number of passes so far, from 0.",
            "seat": "The seat that then holds the potato. The teacher's is 0.",
        },
    ),
    "convergence": Meaning(
        "How each seat's share of the wins settles as more games are simulated.",
        {
            "games": "The number of games so far: 10, 20, 50, 100 and so on, up to `trials`.",
            "seat": SEAT,
            "wins": "The number of those games that the seat won.",
            "simulated": "The share of those games that the seat won.",
        },
    ),
    "tallies": Meaning(
        "The games that the class really played, with a row for each student. It has no rows "
        "unless you gave `tallies`.",
        {
            "seat": SEAT,
            "name": NAME,
            "observed": "The number of games that the student won.",
            "expected": "The number of wins to expect, from the exact chance, or from the "
            "simulated one if there is no exact one.",
        },
    ),
    "summary": Meaning(
        "The whole result in one row.",
        {
            "mean_passes": "The mean number of passes in a simulated game.",
            "exact_mean_passes": "The exact mean number of passes in a game. Null if it was not "
            "computed.",
            "best_seat": "The seat most likely to win; of equally good ones, the lowest. Null if "
            "there is no exact answer and the simulation cannot tell.",
            "best_chance": "The best seat's exact chance of winning, or else the highest "
            "simulated one.",
            "tallies_p_value": "How often luck alone strays as far from the expected wins as the "
            "class's tallies do. Null without `tallies`.",
            "worst_seat": "The seat least likely to win; of equally bad ones, the lowest. Null if "
            "there is no exact answer and the simulation cannot tell.",
            "worst_chance": "The worst seat's exact chance of winning, or else the lowest "
            "simulated one.",
            "exact_mean_passes_fraction": MEAN_FRACTION,
            "seats": "The number of seats, the teacher's included.",
            "sd_passes": "The sample standard deviation of the number of passes in the simulated "
            "games. Null if there was only one.",
        },
    ),
}


def _pass(offset: int | str, weight: int) -> str:
    """Write one entry of `passes`, such as `2 left ×3`."""
    seats = int(offset)
    way = f"{abs(seats)} {'left' if seats < 0 else 'right'}" if seats else "nowhere"
    return way if weight == 1 else f"{way} ×{weight:,}"


ROOM = Single(
    "seating",
    lambda grid: "a {} by {} grid".format(*grid_shape(grid) or ()),
    {"circle": "a circle", "line": "a line", "complete": "passing to anyone"},
)
LINKS = Several("links", "{0[0]}–{0[1]}".format, "no links", "links {}", otherwise=ROOM)
WORDS = Vocabulary(
    students=Single("class size", count_of("student"), is_size=True),
    heads=Single(
        "chance of heads", lambda p: f"{share(p)} heads", {0.5: "a fair coin"}, is_share=True
    ),
    passes=Several("passes", _pass, "passes by the coin", "passing {}"),
    seating=LINKS,
    links=LINKS._replace(otherwise=ROOM._replace(noun="links"), setting="seating"),
    names=Several("names", str, "no names"),
    tallies=Several("tallies", "{1:,} won by {0}".format, "no tallies"),
    absent=Single(  # a game keeps only those who are present, so this has only the label to go by
        "absences",
        lambda label: f"{label[1:-1]} absent",
        dict.fromkeys(["[]", "none"], "nobody absent"),
        is_text=True,
    ),
    neighbours=Single("neighbours", str, {4: "no diagonals", 8: "diagonals"}, is_text=True),
    teacher=Single("who starts", "{} starts".format, is_text=True),
    until=Single(
        "end of the game",
        str,
        {"one_left": "until one is left", "everyone": "until everyone has held it"},
    ),
    exact_seconds=Single(
        "seconds allowed for solving", lambda seconds: f"{digits_typed(seconds)} s for solving"
    ),
    reach=Single(
        "longest pass",
        lambda cells: f"passes of up to {counted(cells, 'cell')}",
        {"none": "passes of any length"},
    ),
    ignore=Single("cells ignored", "without {}".format, {"none": "no cells ignored"}, is_text=True),
    sheet=Single("sheet", "sheet {}".format, {"none": "the usual sheet"}, is_text=True),
)
