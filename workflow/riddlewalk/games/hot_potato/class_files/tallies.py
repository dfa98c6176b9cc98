"""The games that a class really played: a file of who won, and their wins by seat."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from riddlewalk.config.spreadsheets.cells import Row, Sheet, in_columns, shown
from riddlewalk.config.spreadsheets.files import File
from riddlewalk.config.spreadsheets.tables import headed, headings_and_records, read_table
from riddlewalk.config.values import whole
from riddlewalk.errors import RiddlewalkError, note, refused_in
from riddlewalk.games.hot_potato.class_files.cell_text import is_title
from riddlewalk.games.hot_potato.class_files.headings import counts_up, name_headings
from riddlewalk.games.hot_potato.class_files.seating import Seating
from riddlewalk.games.hot_potato.classroom import told_apart
from riddlewalk.wording import as_typed, listed

MOST_GAMES = 10**9
# Headings. The first of the words for wins that heads a column picks it.
WINS = ("wins", "won", "win", "observed", "total", "count", "tally")
WINNER = r"(winners?|won by|winning (seat|desk)):?"
WHO = r"(who|player|seat|desk)( no\.?| number)?:?"
GAME = r"(game|round)( no\.?| number| ?#)?"
NOT_WINS = rf"{GAME}|no\.?|#|id|passes|group|age|date|time|seat|desk"
TOTAL = re.compile(r"((grand )?totals?|sum)( games| wins)?:?", re.IGNORECASE)
COUNT = re.compile(r"[-+]?\d+(\.0*)?(e[-+]?\d+)?|[Il|/✓xX]+")  # a whole number, or tally marks
FORMS = (
    "Give each game a row, with a column headed `Winner`. Or give each student a row, with columns"
    " headed `Name` or `Seat`, and `Wins`."
)


class Tally(NamedTuple):
    who: str
    wins: object  # as typed
    where: str = "tallies"


def one_win_each(mentions: Iterable[Tally]) -> tuple[Tally, ...]:
    """Count each mention of a winner as one win."""
    by_name: dict[str, list[Tally]] = {}
    for mention in mentions:
        by_name.setdefault(mention.who.casefold(), []).append(mention)
    return tuple(each[0]._replace(wins=len(each)) for each in by_name.values())


def read_tallies(file: File, names: frozenset[str]) -> tuple[Tally, ...]:
    """Read each game's winner, or each student's wins. `names` are the class's, case-folded."""
    sheet = read_table(file, lambda line: _who_and_wins(line, names))
    has_columns = any(row[0].row not in sheet.bare_lines for row in sheet.rows)

    def is_record(row: Row) -> bool:
        is_lone = len(row) == 1 and has_columns and not row[0].text.isdecimal()
        return row[0].folded in names or not (is_lone or is_title(" ".join(c.text for c in row)))

    def is_heading(row: Row) -> bool:
        known = name_headings(sheet, [row], 0) or headed(row, f"{WINNER}|{WHO}") or _wins(row)
        return bool(known) and not any(COUNT.fullmatch(c.text) or c.folded in names for c in row)

    headings, rows = headings_and_records(sheet, is_heading, is_record)
    who, wins = _columns(sheet, headings, rows)
    last = max(*who, wins or 0, *(cell.column for cell in headings))
    tallies, totals = [], []
    for row in rows:
        texts = {cell.column: cell.text for cell in row}
        name = " ".join(texts[column] for column in who if column in texts)
        where = sheet.line_of(row)
        is_bare = row[0].row in sheet.bare_lines  # typed without even a comma
        beyond = [cell.folded for cell in row if cell.column > last]
        if any(text in names or COUNT.fullmatch(text) for text in beyond):
            raise sheet.error(f"`{shown(row)}` has more than one result. {FORMS}", row)
        if wins is None and TOTAL.fullmatch(row[0].text) and len(row) > 1:
            totals.append(Tally("Total", row[-1].text, where))
        elif wins is None:
            tallies += [Tally(name, 1, where)] if name else []
        elif (not name and row is not rows[-1]) or (len(row) == 1 and is_bare):
            raise sheet.error(f"`{shown(row)}` is not a name or a seat, and then its wins.", row)
        else:  # an empty cell is no wins
            tallies.append(Tally(name or "Total", texts.get(wins, "0"), where))
    return (*one_win_each(tallies), *totals) if wins is None else tuple(tallies)


def _who_and_wins(line: str, names: frozenset[str]) -> Sequence[str]:
    """Split `Red Oak 3`, `Red Oak: 3` or `Name Wins` in two. `seat 3` and a name stay whole."""
    split = re.fullmatch(r"(?!seat \d+$)(.+?)(?: ?[:=] ?| )(\S*\d|wins)", line, re.IGNORECASE)
    return split.groups() if split and line.casefold() not in names else [line]


def _wins(headings: Row) -> list[int]:
    """Return the columns that are headed as those of the wins."""
    found = (headed(headings, rf"(.* )?{word}( (?!by$).*)?") for word in WINS)
    return next(filter(None, found), [])


def _columns(sheet: Sheet, headings: Row, rows: list[Row]) -> tuple[list[int], int | None]:
    """Return the columns that say who, and that of the wins, or None if each row is one game."""
    columns = in_columns(cell for row in rows for cell in row)
    winner, game, wins = headed(headings, WINNER), headed(headings, GAME), _wins(headings)
    named = [cell.column for cell in name_headings(sheet, [headings], 0)]
    who = winner or named or headed(headings, WHO)[:1] or list(columns)[:1]
    numeric = [n for n, cells in columns.items() if any(COUNT.fullmatch(c.text) for c in cells)]
    others = [column for column in numeric if column not in who + headed(headings, NOT_WINS)]
    is_log = winner or game or len(columns) == 1 >= len(headings)
    if not wins and is_log and (not others or (winner and game)):
        return who, None
    # Without a heading, the wins are the numbers next to the names, if there are no others.
    if not wins and others == [who[-1] + 1] and all(c.column in who for c in headings):
        wins = others
    # Bare numbers such as `1,3` and `2,5` could be each game's winner, or each seat's wins.
    is_bare = not headings and who[0] in numeric and (len(rows) == 1 or counts_up(columns[who[0]]))
    if len(wins) != 1 or wins[0] in who or is_bare:
        raise sheet.error(f"does not say clearly who won, and how often. {FORMS}")
    return who, wins[0]


def by_seat(tallies: Sequence[Tally], seating: Seating) -> tuple[int, ...]:
    """Return the wins of each seat, from the teacher's."""
    seats_of, absent = seating.seats_by_name, {name.casefold() for name in seating.absent}
    wins: dict[int, int] = {}
    by_number = []
    for who, count, where in tallies:
        with refused_in(f"{where}: {as_typed(who)}: {as_typed(count)} is not allowed"):
            games = whole(0, MOST_GAMES, "a number of wins")(0 if count is None else count)
            if TOTAL.fullmatch(who) and who.casefold() not in seats_of:
                if games not in (0, sum(wins.values())):
                    raise ValueError(f"The wins above it add up to {sum(wins.values()):,}")
                continue
            if who.casefold() in absent:
                if games:
                    raise ValueError("That student is in `absent`, and so cannot have won")
                continue
            seat = _seat(who, seating)
            if seat in wins:
                raise ValueError("It is given twice. Add them up")
            if seat == 0 and games:
                raise ValueError("The teacher starts with the potato, and cannot win")
        wins[seat] = games
        if games and seating.names and seats_of.get(who.casefold()) != [seat]:
            by_number.append(seat)
    if by_number:
        names = told_apart(seating.names)
        credited = listed([f"{names[seat]} (seat {seat})" for seat in by_number], 40)
        caution = " Seats are numbered without those who are absent, so names are safer."
        note(f"tallies: the wins by seat go to {credited}.{caution}", warning=bool(absent))
    if not 1 <= (total := sum(wins.values())) <= MOST_GAMES:
        raise RiddlewalkError(f"tallies: add up to {total:,} games. Give 1 to {MOST_GAMES:,}.")
    return tuple(wins.get(seat, 0) for seat in range(seating.students + 1))


def _seat(who: str, seating: Seating) -> int:
    """Return the seat of a name or a number. A name comes first, but `seat 3` is that seat."""
    numbered = re.fullmatch(r"(seat )?(\d{1,9})", who.casefold())
    if seating.names and not (numbered and (numbered[1] or who not in seating.seats_by_name)):
        return seating.seat_of(who)
    if not numbered or int(numbered[2]) > seating.students:
        raise ValueError(f"Use a seat from 1 to {seating.students:,}")
    return int(numbered[2])
