"""Who the names in a class stand for: the teacher, each of several namesakes, and those away."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from riddlewalk.config.spreadsheets.cells import Cell
from riddlewalk.config.values import suggestion
from riddlewalk.errors import RiddlewalkError
from riddlewalk.games.hot_potato.classroom import told_apart
from riddlewalk.wording import as_typed, listed

MOST_STUDENTS = 10_000

# Round brackets, even if they are never closed. A single letter tells namesakes apart, and stays.
PRIVATE = re.compile(r" ?[(\uff08](?![^\W\d_]\))([^()\uff09]|\([^()]*\))*([)\uff09]|$)")
ABSENT = re.compile(r"\( ?(absente?|abs\.?|away|ausente|abwesend)( today)? ?\)", re.IGNORECASE)
MAYBE_ABSENT = re.compile(
    rf"{ABSENT.pattern}|\([^)]*\babsent\b"
    r"|\((away|ill|(off )?sick|off|left|moved|gone)([),]| (today|in|until))",
    re.IGNORECASE,
)


def without_brackets(text: str) -> str:
    """Return `Bob` for `Bob (new)`."""
    return PRIVATE.sub("", text).strip()


def present(cells: Sequence[Cell], teacher: str) -> list[Cell]:
    """Remove all text in round brackets, and the cells of those who are marked as absent.

    If two or more namesakes of an absent student are left, they keep their letters.
    """
    typed = with_plain_teacher([cell.text for cell in cells], teacher)
    names, gone = list(map(without_brackets, typed)), set()
    for index, cell in enumerate(cells):
        if not names[index] or (cell.is_bracketed and cell.text[0] == "("):
            names[index] = cell.text[1:-1].strip()
            gone.add(index)
        elif ABSENT.search(typed[index]) and not cell.is_bracketed:
            gone.add(index)
    uses = Counter(name.casefold() for index, name in enumerate(names) if index not in gone)
    printed = keeping_letters(names, [index for index in gone if uses[names[index].casefold()] > 1])
    return [
        cell._replace(text=name, doubt=cell.doubt or _doubt_of_brackets(cell.text))
        for index, (cell, name) in enumerate(zip(cells, printed, strict=True))
        if index not in gone
    ]


def _doubt_of_brackets(text: str) -> str:
    if text.count("(") != text.count(")"):
        return "has half of a pair of brackets"
    return "may be absent, to judge by its brackets" if MAYBE_ABSENT.search(text) else ""


def linked_names(typed: Sequence[str], teacher: str) -> tuple[str, ...]:
    """Return the names in a list of links, without their text in round brackets.

    A place in a grid, such as `(0, 1)`, is a name as it stands.
    """
    typed = with_plain_teacher(typed, teacher)
    names = tuple(n if re.fullmatch(r"[-\d(), ]+", n) else without_brackets(n) for n in typed)
    meanings: dict[str, str] = {}
    for name, text in zip(names, typed, strict=True):
        is_shared = meanings.setdefault(name.casefold(), text) != text
        if not name or is_shared or MAYBE_ABSENT.search(text):
            raise RiddlewalkError(
                f"links: round brackets are private, so `{text}` is unclear. Tell namesakes"
                " apart by a letter, as in `Ash (A)`, and give those who are away in `absent`."
            )
    return names


def with_plain_teacher(names: Sequence[str], teacher: str) -> tuple[str, ...]:
    """Cut `Teacher's desk` or `Ms Yew (Teacher)` down to `Teacher`, if just one name is such."""
    name, furniture = re.escape(teacher), r"(?:['\u2019`]?s?'? (?:desk|table|seat|chair))?"
    pattern = re.compile(rf"(?i)(?:the )?({name}){furniture}(?: \(.+\))?|.+ \(({name})\)")
    plain = [found and (found[1] or found[2]) for found in map(pattern.fullmatch, names)]
    if sum(map(bool, plain)) != 1:
        return tuple(names)
    return tuple(short or name for short, name in zip(plain, names, strict=True))


def seat_order(names: Sequence[str], teacher: str) -> list[int]:
    """Return the indices of the names by seat. The teacher has seat 0, and must be there once."""
    found = [index for index, name in enumerate(names) if name.casefold() == teacher.casefold()]
    if not found:
        close = suggestion(teacher, [*names[:1000], *map(str.lower, names[:1000])])
        raise ValueError(
            f"nobody is called `{teacher}`, so nobody starts with the potato. {close}Add the"
            " teacher, without brackets, or set `teacher` to a name that is there:"
            f" {listed([as_typed(name, 20) for name in names], 6) or 'there is none'}"
        )
    if len(found) > 1:
        raise ValueError(f"`{teacher}` is there {len(found)} times. Keep one")
    if not 1 <= len(names) - 1 <= MOST_STUDENTS:
        raise ValueError(f"has {len(names) - 1:,} students. Use 1 to {MOST_STUDENTS:,}")
    return [found[0], *(index for index in range(len(names)) if index != found[0])]


def keeping_letters(names: Sequence[str], gone: Collection[int]) -> tuple[str, ...]:
    """Write in the letters of the namesakes of those who are gone, so that no letter moves up."""
    stems = {names[index].casefold() for index in gone}
    pairs = zip(names, told_apart(names), strict=True)
    return tuple(printed if name.casefold() in stems else name for name, printed in pairs)
