"""The games that a class really played: a file of who won, and their wins by seat."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from riddlewalk.config.spreadsheets.cells import (
    Cell,
    Row,
    Sheet,
    below_title,
    in_columns,
    shown,
    skipped,
    without_comments,
)
from riddlewalk.config.spreadsheets.files import File
from riddlewalk.config.values import exact_number, whole
from riddlewalk.errors import RiddlewalkError, note
from riddlewalk.games.hot_potato.class_files.headings import name_headings
from riddlewalk.games.hot_potato.class_files.seating import Seating
from riddlewalk.games.hot_potato.classroom import told_apart
from riddlewalk.wording import as_typed, listed

# Where several columns hold numbers, the first of these words to head one picks it.
WINS = ("wins", "won", "win", "observed", "total", "count", "tally")

WINNER = re.compile(r"(winners?|won by):?", re.IGNORECASE)
NOT_WINS = re.compile(r"(game|round)( no\.?| number| ?#)?|no\.?|#|passes|group", re.IGNORECASE)

MOST_GAMES = 10**9
TOTAL = re.compile(r"((grand )?totals?|sum)( games| wins)?:?", re.IGNORECASE)


class Tally(NamedTuple):
    who: str
    wins: object  # as typed
    where: str = "tallies"


def one_win_each(mentions: Iterable[Tally]) -> tuple[Tally, ...]:
    by_name: dict[str, list[Tally]] = {}
    for mention in mentions:
        by_name.setdefault(mention.who.casefold(), []).append(mention)
    return tuple(each[0]._replace(wins=len(each)) for each in by_name.values())


def read_tallies(file: File) -> tuple[Tally, ...]:
    sheet = file.open(comments=True, zeros=True)
    rows = without_comments(sheet, sheet.rows)
    if winners := _winners(sheet, rows):
        return one_win_each(Tally(c.text, 1, f"{sheet.path}, line {c.line}") for c in winners)
    if not sheet.is_divided:
        rows = [_who_and_wins(row[0]) for row in rows]
        if not rows[0][-1].text.isdecimal():  # a title or a heading
            rows[0] = [rows[0][0]._replace(text=" ".join(cell.text for cell in rows[0]))]
            if len(rows) > 1 and not re.search(r"\d$", rows[0][0].text):
                skipped(sheet, rows.pop(0))
    rows = below_title(sheet, rows)
    headings: Row = []
    names: list[Cell] = []
    if len(rows) > 1 and len(rows[0]) > 1 and not any(c.text[0].isdecimal() for c in rows[0][1:]):
        names = name_headings(sheet, rows, 0)
        skipped(sheet, headings := rows.pop(0))
    who, wins = _columns(sheet, rows, headings, names)
    is_narrow = all(len(row) <= 2 for row in [headings, *rows])
    tallies = []
    for row in rows:
        texts = {cell.column: cell.text for cell in row}
        if is_narrow and len(row) == 2 and exact_number(row[1].text) is not None:
            name, count = row[0].text, row[1].text  # whichever columns the two are in
        else:  # an empty cell is no wins
            name = " ".join(texts[column] for column in who if column in texts)
            count = texts.get(wins, "0")
        if not name and row is not rows[-1]:
            raise sheet.error(f"`{shown(row)}` is not a name or a seat, and then its wins.", row)
        tallies.append(Tally(name or "Total", count, f"{sheet.path}, line {row[0].line}"))
    return tuple(tallies)


def _winners(sheet: Sheet, rows: list[Row]) -> list[Cell]:
    """A cell for each game, if the file has no counts: only names, or a column `Winner`."""
    cells = [cell for row in rows for cell in row]
    is_bare = not any(re.search(r"(^|[ :=])[-\d.]+$", cell.text) for cell in cells)
    for row in rows[:3]:
        if heading := next((cell for cell in row if WINNER.fullmatch(cell.text)), None):
            below = in_columns(cell for cell in cells if cell.row > heading.row)
            uncounted = {cell.column for cell in row if NOT_WINS.fullmatch(cell.text)}
            has_counts = any(
                column > heading.column
                and any(exact_number(cell.text) is not None for cell in each)
                for column, each in below.items()
                if column not in uncounted
            )
            is_log = is_bare or (len(row) > 1 and not has_counts)
            return below.get(heading.column, []) if is_log else []
    if not is_bare or (len(rows) > 1 and len(cells) > len(rows)):
        return []
    rows = below_title(sheet, rows)
    return [cell for row in rows[bool(name_headings(sheet, rows, 0)) :] for cell in row]


def _who_and_wins(cell: Cell) -> Row:
    """`Red Oak 3`, `Red Oak: 3` or `Red Oak = 3`."""
    if split := re.fullmatch(r"(.+?)(?: ?[:=] ?| )(\S+)", cell.text):
        return [cell._replace(text=split[1]), cell._replace(column=1, text=split[2])]
    return [cell]


def _columns(sheet: Sheet, rows: list[Row], headings: Row, names: Row) -> tuple[list[int], int]:
    """Those that say who, and the one with the wins."""
    columns = in_columns(cell for row in rows for cell in row)
    numbers = {column: [exact_number(cell.text) for cell in columns[column]] for column in columns}
    numeric = [column for column in columns if any(n is not None for n in numbers[column])]
    worded = [column for column in columns if column not in numeric and column < max([0, *numeric])]
    who = [cell.column for cell in names if cell.column in columns] or (worded or list(columns))[:1]
    by_word = {word: c.column for c in headings for word in c.text.casefold().split()[::-1]}
    if headed := [by_word[word] for word in WINS if word in by_word]:
        if headed[0] in who:
            raise sheet.error("has wins, but no column of names or seats before them. Add one.")
        return who, headed[0]
    wins, *others = [column for column in numeric if column > max(who)] or [max(who) + 1]
    if any(all(n is not None and n.denominator == 1 for n in numbers[other]) for other in others):
        note(
            f"{sheet.path.name}: took column {wins + 1} as the wins. To choose another, head it"
            " `Wins`."
        )
    return who, wins


def by_seat(tallies: Sequence[Tally], seating: Seating) -> tuple[int, ...]:
    students, absent = seating.students, {name.casefold() for name in seating.absent}
    seats_of = seating.seats_by_name()
    wins: dict[int, int] = {}
    by_number = []
    for who, count, where in tallies:
        try:
            games = whole(0, MOST_GAMES, "a number of wins")(0 if count is None else count)
            if TOTAL.fullmatch(who) and who.casefold() not in seats_of:
                if games not in (0, sum(wins.values())):
                    raise ValueError(f"The wins above it add up to {sum(wins.values()):,}")
                continue
            if who.casefold() in absent:
                if games:
                    raise ValueError("That student is in `absent`, and so cannot have won")
                continue
            seat = _seat(who, seats_of, seating)
            if seat in wins:
                raise ValueError("It is given twice. Add them up")
            if seat == 0 and games:
                raise ValueError("The teacher starts with the potato, and cannot win")
        except ValueError as error:
            raise RiddlewalkError(
                f"{where}: {as_typed(who)}: {as_typed(count)} is not allowed. {error}."
            ) from None
        wins[seat] = games
        if games and seating.names and seats_of.get(who.casefold()) != [seat]:
            by_number.append(seat)
    if by_number:
        names = told_apart(seating.names)
        credited = listed([f"{names[seat]} (seat {seat})" for seat in by_number], 40)
        caution = " Seats are numbered without those who are absent, so names are safer."
        note(f"tallies: the wins by seat go to {credited}.{caution}", warning=bool(absent))
    if not 1 <= sum(wins.values()) <= MOST_GAMES:
        raise RiddlewalkError(
            f"tallies: add up to {sum(wins.values()):,} games. Give 1 to {MOST_GAMES:,}."
        )
    return tuple(wins.get(seat, 0) for seat in range(students + 1))


def _seat(who: str, seats_of: dict[str, list[int]], seating: Seating) -> int:
    """A name comes before a number, but `seat 3` is always that seat."""
    numbered = re.fullmatch(r"(seat )?(\d{1,9})", who.casefold())
    seats = [] if numbered and numbered[1] else seats_of.get(who.casefold(), [])
    if len(seats) > 1:
        raise ValueError(seating.which_of(seats))
    if seats:
        return seats[0]
    if numbered and int(numbered[2]) <= seating.students:
        return int(numbered[2])
    names = f"{seating.nearest(who)} Use a student's name or" if seats_of else "Use"
    raise ValueError(f"{names} a seat from 1 to {seating.students:,}")
