"""Who the names in a plan or a list stand for: the teacher, and each of several namesakes."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from riddlewalk.config.spreadsheets.cells import Cell
from riddlewalk.errors import note
from riddlewalk.games.hot_potato.classroom import told_apart


def teacher_in(text: str, teacher: str) -> str | None:
    """The `Teacher` of `Teacher's desk`, `Teacher (Ms Yew)` or `Ms Yew (Teacher)`."""
    if teacher.casefold() not in text.casefold():
        return None
    name, furniture = re.escape(teacher), r"(?:['\u2019`]?s?'? (?:desk|table|seat|chair))?"
    pattern = rf"(?:the )?({name}){furniture}(?: \(.+\))?|.+ \(({name})\)"
    found = re.fullmatch(pattern, text, re.IGNORECASE)
    return found and (found[1] or found[2])


def with_plain_teacher(names: Sequence[str], teacher: str) -> Sequence[str]:
    """If nobody is called just `teacher`, the one name that stands for the teacher is cut to it."""
    found = [(name, plain) for name in names if (plain := teacher_in(name, teacher))]
    if len(found) != 1 or found[0][0] == found[0][1]:
        return names
    ((typed, plain),) = found
    note(f"Took `{typed}` as the teacher, who starts with the potato.", warning=False)
    return [plain if name == typed else name for name in names]


def keeping_letters(names: Sequence[str], gone: Collection[int]) -> list[str]:
    """The namesakes of whoever is gone have their letters written in, or they would move up."""
    stems = {names[index].casefold() for index in gone}
    pairs = zip(names, told_apart(names), strict=True)
    return [printed if name.casefold() in stems else name for name, printed in pairs]


def around_brackets(cells: Sequence[Cell]) -> list[Cell]:
    """The same for an absence that is typed as `(Ash)`, if two more of that name are left."""
    uses = Counter(cell.text.casefold() for cell in cells)
    away = {
        index: name
        for index, cell in enumerate(cells)
        if cell.text[0] + cell.text[-1] == "()"
        and uses[(name := cell.text[1:-1].strip()).casefold()] > 1
    }
    names = keeping_letters([away.get(n, cell.text) for n, cell in enumerate(cells)], away)
    return [cell if n in away else cell._replace(text=names[n]) for n, cell in enumerate(cells)]
