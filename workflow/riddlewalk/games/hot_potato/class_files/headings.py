"""Tell headings from people: those over a list's columns, and those that count a plan's rows."""

import re
from collections import Counter
from collections.abc import Sequence

from riddlewalk.config.spreadsheets.cells import Cell, Row, Sheet, in_columns, in_rows, shown
from riddlewalk.games.hot_potato.class_files.cell_text import PLACE, is_title, objection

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
CORNER = re.compile(r"(row|column|seat)s?( ?[/\\] ?(row|col|column|seat)s?)?", re.IGNORECASE)


def name_headings(sheet: Sheet, rows: Sequence[Row], index: int) -> list[Cell]:
    """Return the row's heading of whole names, or its two of first and last names."""

    def matching(pattern: re.Pattern[str]) -> list[Cell]:
        found = [cell for cell in rows[index] if pattern.fullmatch(_plain(cell))]
        # A word that comes again further down, as `Student` does in a column of roles, is data.
        others = (c for row in rows[:50] if shown(row) != shown(rows[index]) for c in row)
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


def is_name_heading(cell: Cell) -> bool:
    return any(pattern.fullmatch(_plain(cell)) for pattern in WHOLE)


def _plain(cell: Cell) -> str:
    return re.sub(r"[_ -]+", " ", re.sub(r"\(.*\)", "", cell.folded)).strip(" :*")


def without_titles(cells: list[Cell], desks: list[Cell]) -> list[Cell]:
    """Drop each title that is set off above the desks by an empty row, or merged across them."""
    top = min((cell.row for cell in desks), default=0)
    filled = {cell.row + down for cell in cells for down in range(cell.height)}
    gap = next((row for row in reversed(range(top)) if row not in filled), -1)
    columns = {column for desk in desks for _, column in desk.covered}

    def is_apart(cell: Cell) -> bool:
        is_across = cell.width > 1 and columns <= {column for _, column in cell.covered}
        return is_across or (cell.row < gap and not cell.text.isalpha())  # a lone word is in doubt

    return [c for c in cells if not (c.row < top and is_title(c.text) and is_apart(c))]


def counts_up(cells: Sequence[Cell]) -> bool:
    """Whether the cells count up, as `1, 2, 3` do, or `A, B, C`, or `Week 1, Week 2`."""
    counters = [_counter(cell) for cell in cells]
    stem, start = counters[0]
    return start in (0, 1) and counters == [(stem, start + step) for step in range(len(cells))]


def plan_headings(cells: list[Cell], teacher: Cell) -> tuple[set[Cell], dict[Cell, str]]:
    """Return the cells that only number a plan's rows, columns or tables, and those that may.

    `Row 1` and `Table 2` are headings wherever they stand. A whole row or column of numbers or
    letters is one if it counts up, and is in doubt if it does not. If most of the other desks
    are numbered in the same way, those are just what the seats are called.
    """
    corners = {cell for cell in cells if CORNER.fullmatch(cell.text)}
    cells = [cell for cell in cells if cell not in corners and not objection(cell.text)]
    kinds = {cell: _kind(cell) for cell in cells}
    uses = Counter(kinds.values())
    headings = {cell for cell in cells if kinds[cell] == "place" and len(uses) > 1}
    doubtful = {c for c in cells if kinds[c] == "seat" and 2 * uses["seat"] < len(cells)}
    doubtful |= {c for c in cells if c.text in "xX" and 2 * uses["letter"] < len(cells) + 2}
    for axis, lines in enumerate([in_rows(cells), list(in_columns(cells).values())]):
        for line in lines:
            kind, others = kinds[line[0]], len(cells) - len(line)
            is_alike = len({(kinds[cell], _counter(cell)[0]) for cell in line}) == 1 < len(line)
            if kind != "name" and is_alike and 2 * (uses[kind] - len(line)) < others:
                is_sure = counts_up(line) and (kind != "numbered" or len(line) > 2)
                (headings if is_sure and line[0][axis] != teacher[axis] else doubtful).update(line)
    return headings | corners, dict.fromkeys(doubtful, "may be a heading or a mark")


def _kind(cell: Cell) -> str:
    """Return how a cell is numbered, or `name` if it is not."""
    if place := PLACE.fullmatch(cell.text):
        return "seat" if place[2] else "place"
    stem, count = _counter(cell)
    if count is None or cell.text.startswith("00"):
        return "name"
    return {"": "number", "letter": "letter"}.get(stem, "numbered")


def _counter(cell: Cell) -> tuple[str, int | None]:
    """Return the text before a closing number, and that number. A lone letter counts from A."""
    text = cell.folded
    if re.fullmatch("[a-z]", text):
        return "letter", ord(text) - ord("a") + 1
    found = re.fullmatch(r"(\D*)(\d{1,9})[.)]?", text)
    return (found[1], int(found[2])) if found else (text, None)
