"""Tell headings from people: those over a list's columns, and those that count a plan's rows."""

import re
from collections import defaultdict
from collections.abc import Sequence

from riddlewalk.config.spreadsheets.cells import Cell, Row, Sheet, in_columns, in_rows

OWNER = r"((student|pupil|child|learner|legal)('?s)? ?)?"
FIRST = re.compile(
    OWNER + r"(first|(first|given|fore) ?name|vorname|pr[ée]nom|nombre|nome|voornaam|f[oö]rna[mv]n"
    r"|imię|имя|名)"
)
LAST = re.compile(
    OWNER + r"(last|(last|family|sur) ?name|(nach|familien)?name|nom( de famille)?|apellidos?"
    r"|(cog|sobre)nome|achternaam|e[ft]terna[mv]n|nazwisko|фамилия|姓)"
)
EITHER = f"{FIRST.pattern}|{LAST.pattern}"
# Words for a student and for a name in other languages. None is common as somebody's name.
STUDENT = (
    r"([ée]l[èe]ves?|[ée]tudiante?s?|alumn[oa]s?|estud(i)?antes?|alunos?|alunn[oi]|student(e|i|en)"
    r"|sch(ü|ue)ler(s|in|innen)?|leerling(en)?|elev(er)?|uczeń|uczniowie|ученики?|öğrenci|学生|學生"
    r"|生徒|학생|الطالب)([/*:·](a|as|e|in|innen))?"
)
NAME = (
    r"(noms?|nombres?|nom[ei]|namen?|naam|namn|navn|jméno|név|фио|ad\w? soyad\w?|姓名|名字|氏名"
    r"|名前|이름|성명|الاسم|שם|όνομα|họ và tên)"
)
# The likeliest to head the whole name come first.
WHOLE = [
    re.compile(OWNER + r"((full|display|preferred) ?)?names?( of \w+)?"),
    re.compile(r"(last|sur) ?(name)?,? first ?(name)?|students?|pupils?"),
    re.compile(rf"(?!(first|last)$)({EITHER})"),
    re.compile(rf"({STUDENT} ?)?{NAME}( complet[oa]?| d\w{{1,4}} (l['\u2019]|la )?{STUDENT})?"),
    re.compile(rf"{STUDENT}|({EITHER})(,| et| y| e| und| i| ?/)? ?({EITHER})"),
]
PLACE = re.compile(r"(row|col|column|seat|desk|table|group)([ .#_-]*\d+|[ .#_-]+[a-z])", re.I)


def name_headings(sheet: Sheet, rows: Sequence[Row], index: int) -> list[Cell]:
    """The cell in that row which heads a column of names, or the two for first and last names."""

    def matching(pattern: re.Pattern[str]) -> list[Cell]:
        found = [cell for cell in rows[index] if pattern.fullmatch(_plain(cell))]
        # A word that comes again further down, as `Student` does in a column of roles, is data.
        others = (cell for row in rows[:50] if row is not rows[index] for cell in row)
        repeated = {cell.text for cell in others} if found else set()
        return [cell for cell in found if cell.text not in repeated]

    first, last = matching(FIRST), matching(LAST)
    if len(last) > 1:  # beside a last name, `Name` is the whole name
        last = [cell for cell in last if _plain(cell) != "name"]
    if len(first) == len(last) == 1 and (
        _plain(last[0]) != "name" or _plain(first[0]) == "vorname"
    ):
        return first + last
    found = next(filter(None, map(matching, WHOLE)), [])
    if len(found) > 1 and len({cell.text for cell in rows[index]}) > 1:
        raise sheet.error(f"{found[0]} and {found[1]} could each head the names. Keep one.")
    return found if len(found) == 1 else []


def _plain(cell: Cell) -> str:
    return re.sub(r"[_ -]+", " ", re.sub(r"\(.*\)", "", cell.text.casefold())).strip(" :*")


def counts_up(cells: Sequence[Cell]) -> bool:
    """As `1, 2, 3` do, or `A, B, C`, or `Week 1, Week 2`."""
    counters = [_counter(cell) for cell in cells]
    stem, start = counters[0]
    return start in (0, 1) and counters == [(stem, start + step) for step in range(len(cells))]


def plan_headings(rows: Sequence[Row], teacher: str) -> list[Cell]:
    """The cells that only say which row, column or table this is."""
    cells = [cell for row in rows for cell in row if cell.text.casefold() != teacher.casefold()]
    found = _places(cells)
    rest = [cell for cell in cells if cell not in found]
    if rest:
        found |= _edges(rest, rows)
    # If nobody else is left, these are what the seats are called.
    return sorted(found) if len(found) < len(cells) else []


def _places(cells: list[Cell]) -> set[Cell]:
    """`Row 1`, `Row 2` and the like, if they all lie in rows or columns that hold no student."""
    by_word: dict[str, list[Cell]] = defaultdict(list)
    for cell in cells:
        if place := PLACE.fullmatch(cell.text):
            by_word[place[1].casefold()].append(cell)
    if not by_word:
        return set()
    corner = min(cell.row for cell in cells), min(cell.column for cell in cells)
    others = [cell for cell in cells if not PLACE.fullmatch(cell.text)]
    # Where two lines of headings meet, the cell may say anything, such as `Row / Seat`.
    in_corner = [cell for cell in others if (cell.row, cell.column) == corner and len(by_word) > 1]
    students = [cell for cell in others if cell not in in_corner]
    rows, columns = {cell.row for cell in students}, {cell.column for cell in students}
    found: set[Cell] = set()
    for group in by_word.values():
        own_rows, own_columns = {cell.row for cell in group}, {cell.column for cell in group}
        is_apart = rows.isdisjoint(own_rows) or columns.isdisjoint(own_columns)
        # A block of them that outnumbers the students is a room of numbered seats.
        is_block = min(len(own_rows), len(own_columns)) > 1 and len(group) > len(students)
        if is_apart and not is_block:
            found.update(group)
    meet = any(c.row == corner[0] for c in found) and any(c.column == corner[1] for c in found)
    return found | set(in_corner) if meet else found


def _edges(cells: list[Cell], rows: Sequence[Row]) -> set[Cell]:
    """A top row or a left column that counts up beside every desk, and is unlike the desks."""
    top, left = in_rows(cells)[0], next(iter(in_columns(cells).values()))
    corner = set(top) & set(left)
    teachers = {cell for row in rows for cell in row if not PLACE.fullmatch(cell.text)} - {*cells}
    both = [c for c in top if c not in corner], [c for c in left if c not in corner]
    for across, down in (both, (top, []), ([], left)):
        edges = {*across, *down}
        if across and down:
            edges |= corner
        elif (across, down) == both:
            continue
        inner = [cell for cell in cells if cell not in edges]
        is_outside = all(
            (not across or cell.row > top[0].row) and (not down or cell.column > left[0].column)
            for cell in teachers
        )
        if (
            inner
            and is_outside
            and (not across or _heads(across, inner, "column"))
            and (not down or _heads(down, inner, "row"))
        ):
            return edges
    return set()


def _heads(edge: list[Cell], inner: list[Cell], axis: str) -> bool:
    if len(edge) < 2 or not counts_up(edge):
        return False
    places = [getattr(cell, axis) for cell in edge]
    if not {getattr(cell, axis) for cell in inner} <= set(places):
        return False
    stem, _ = _counter(edge[0])
    stems = {stem for stem, count in map(_counter, inner) if count is not None}
    # Over `B1, B2`, the row `A1, A2` is one more row of seats, but `1, 2` is not.
    return stem not in stems if stem in ("", "letter") else not stems


def _counter(cell: Cell) -> tuple[str, int | None]:
    """The text before a closing number, and that number. A lone letter counts from A."""
    text = cell.text.casefold()
    if re.fullmatch("[a-z]", text):
        return "letter", ord(text) - ord("a") + 1
    found = re.fullmatch(r"(\D*)(\d{1,9})[.)]?", text)
    return (found[1], int(found[2])) if found else (text, None)
