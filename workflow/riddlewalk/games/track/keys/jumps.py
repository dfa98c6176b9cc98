"""Ladders and chutes as designers keep them: as a map, as pairs, apart, or in a spreadsheet."""

import re
from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from riddlewalk.config.spreadsheets.cells import Row, Sheet, below_title, shown, skipped
from riddlewalk.config.spreadsheets.files import OTHER_SUFFIXES, SUFFIXES, File
from riddlewalk.config.values import exact_number, is_list, items, whole, word
from riddlewalk.games.track.rules import Jumps

MOST_SPACES = 1_000_000
MOST_JUMPS = 10_000  # no game that allows jumps has room for more

KINDS = ("ladder", "chute", "snake", "slide")
HEADINGS = (("from", "to"), ("start", "end"))
FORMS = (
    "Use the end of each jump by its start, such as {4: 14, 16: 6}; pairs, such as [[4, 14],"
    " [16, 6]]; {ladders: {4: 14}, chutes: {16: 6}}; or a .csv or .xlsx file"
)


class Jump(NamedTuple):
    """As it was typed."""

    start: Any
    end: Any
    kind: str = ""  # one of KINDS, if it was said


def parse_jumps(value: Any) -> Jumps | Path:
    if isinstance(value, str) and word(value).endswith(SUFFIXES + OTHER_SUFFIXES):
        return Path(value.strip())
    if isinstance(value, PathLike):
        return Path(value)
    if isinstance(value, Mapping) and value and all(map(_kind, value)):
        typed = [Jump(a, b, _kind(key)) for key, each in value.items() for a, b in _pairs(each)]
    else:
        typed = [Jump(*pair) for pair in _pairs(value)]
    return _checked(typed, MOST_SPACES, lambda problem, _: ValueError(problem))


def _kind(text: Any) -> str:
    kind = word(text).removesuffix(":").removesuffix("s")
    return kind if kind in KINDS else ""


def _pairs(value: Any) -> list[Any]:
    if isinstance(value, Mapping):
        return list(value.items())
    if value is None or word(value) == "none":
        return []
    pairs = [items(pair) if is_list(pair) else [] for pair in items(value)]
    if any(len(pair) != 2 for pair in pairs):
        raise ValueError(FORMS)
    return pairs


def _checked(typed: Sequence[Jump], last: int, error: Callable[[str, int], Exception]) -> Jumps:
    """`error` makes the exception for a problem with the jump at an index."""
    if len(typed) > MOST_JUMPS:
        raise error(f"No board has room for {len(typed):,} jumps. Use fewer", MOST_JUMPS)
    found: dict[int, int] = {}
    for index, jump in enumerate(typed):
        try:
            start, end = _spaces(jump, last)
        except ValueError as problem:
            raise error(str(problem), index) from None
        if start in found:
            raise error(f"Two jumps start on the same space, {start}. Remove one", index)
        found[start] = end
    for index, (start, end) in enumerate(found.items()):
        if end in found:
            raise error(
                f"The jump from {start} ends on {end}, where another starts. Send it straight to "
                "where the token should end up",
                index,
            )
    return tuple(sorted(found.items()))


def _spaces(jump: Jump, last: int) -> tuple[int, int]:
    if isinstance(jump.end, Mapping):
        raise ValueError(FORMS)
    start = whole(1, MOST_SPACES, "starts that are whole numbers")(jump.start)
    end = whole(0, MOST_SPACES, "ends that are whole numbers")(jump.end)
    if start == end:
        raise ValueError(f"The jump from {start} goes nowhere. Remove it")
    if jump.kind and (jump.kind == "ladder") != (end > start):
        raise ValueError(
            f"The {jump.kind} from {start} to {end} goes {'up' if end > start else 'down'}. Put "
            "first the space on which a token gets on"
        )
    check_jump_fits(start, end, last)
    return start, end


def check_jump_fits(start: int, end: int, last: int) -> None:
    if start >= last or end > last:
        raise ValueError(
            f"The jump from {start} to {end} does not fit a board that ends on space {last:,}. "
            "Start it before that space and end it on the board, or raise `board_length`"
        )


def read_jumps(file: File, last: int) -> Jumps:
    """`last` is the board's last space."""
    sheet = file.open(comments=True, zeros=True)
    rows = below_title(sheet, sheet.rows)
    if not sheet.is_divided:
        rows = [_divided(row) for row in rows]
    headings: Row = []
    body: list[tuple[Row, str]] = []
    kind = ""
    for row in rows:
        if len(row) == 1 and _kind(row[0].text):  # it heads the rows below it
            kind = _kind(row[0].text)
        elif _is_heading(row) and (not body or _texts(row) == _texts(headings)):
            if not _named_columns(sheet, headings := row):
                skipped(sheet, row)
        else:
            body.append((row, kind))
    named, typed, places = _named_columns(sheet, headings), [], []
    for row, kind in body:
        texts = {cell.column: cell.text for cell in row}
        if not named:
            spaces = list(texts.values())
        elif any(column > headings[-1].column and exact_number(texts[column]) for column in texts):
            raise sheet.error(f"`{shown(row)}` has more numbers than there are headings.", row)
        elif not (spaces := [texts[column] for column in named if column in texts]):
            continue  # a remark in another column
        if len(spaces) != 2:
            fix = "Head their columns `from` and `to`" if len(spaces) > 2 else "Give both"
            raise sheet.error(f"`{shown(row)}` is not a jump's start and end. {fix}.", row)
        typed.append(Jump(spaces[0], spaces[1], next(filter(None, map(_kind, _texts(row))), kind)))
        places.append(row)
    if not typed:
        raise sheet.error("has no jumps. Give each a row with its start and end, such as 4,14.")

    def error(problem: str, index: int) -> Exception:
        return sheet.error(f"`{shown(places[index])}` is not allowed. {problem}.", places[index])

    return _checked(typed, last, error)


def _texts(row: Row) -> list[str]:
    return [cell.text for cell in row]


def _divided(row: Row) -> Row:
    """`4 14`, `4: 14` or `4 -> 14`."""
    texts = re.split(r" ?(?:[-=]?>|[→:|]) ?|(?<=\d) ?[-–] ?| ", row[0].text)
    return [row[0]._replace(column=n, text=text) for n, text in enumerate(filter(None, texts))]


def _is_heading(row: Row) -> bool:
    """A mistyped first jump must not pass for one, and nor must a spreadsheet's #REF!."""
    marks = [bool(re.match(r"[-+]?\d|#[A-Z]", cell.text)) for cell in row]
    return not any(marks) or (len(row) > 2 and sum(marks) == 1 and not marks[0])


def _named_columns(sheet: Sheet, headings: Row) -> list[int]:
    """Those of the start and the end, if the headings say which they are."""
    words = {cell.column: re.findall(r"[^\W_]+", cell.text.casefold()) for cell in headings}
    for pair in HEADINGS:
        starts, ends = (
            [column for column in words if words[column] == [name]]
            or [column for column in words if name in words[column]]
            for name in pair
        )
        if starts and ends and starts != ends:
            if len(starts + ends) > 2:
                problem = f"has more than one `{pair[0]}` or `{pair[1]}`"
                raise sheet.error(f"{problem}. Put all the jumps in two columns.", headings)
            return starts + ends
    return []
