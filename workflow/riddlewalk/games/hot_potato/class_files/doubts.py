"""Read a plan or a list of names, and stop if any cell may not be a student."""

from collections.abc import Callable
from contextlib import suppress

from riddlewalk.config.spreadsheets.cells import Cell, address, covered_by
from riddlewalk.config.spreadsheets.files import File, remembered
from riddlewalk.errors import RiddlewalkError, collected_notes
from riddlewalk.wording import counted

MOST_SHOWN = 100  # doubtful cells. The words to paste cover all of them
MOST_ROUNDS = 10

# From a file and the teacher's name: the cells of the teacher, the students and any labels. A cell
# that may not be a student is among them, with its doubt.
Reader = Callable[[File, str], list[Cell]]


def settled(reader: Reader, file: File, teacher: str, students: int | None) -> list[Cell]:
    """Return the reader's cells, if none is in doubt or the class has that many `students`."""
    cells = remembered(reader, file, teacher)
    count = sum(not c.is_bracketed and c.text.casefold() != teacher.casefold() for c in cells)
    if count == students or not any(cell.doubt for cell in cells):
        return cells
    doubts = _all_doubts(reader, file, teacher)
    ignore = [*file.ignore, *(cell.span for cell in doubts)]
    sheet = f", sheet {file.sheet}" if file.sheet else ""
    lines = [
        f"{file.path}{sheet}: {counted(len(doubts), 'cell')} may not be a student:",
        *(f"  {cell} {cell.doubt}" for cell in doubts[:MOST_SHOWN]),
        f"To leave out all that is listed, add   ignore={','.join(ignore)}",
        f"To seat all that is listed, add        students={count}",
        f"In a config, write `ignore: [{', '.join(ignore)}]`. For some of each, use both keys.",
    ]
    raise RiddlewalkError("\n".join(lines))


def check_no_student_is_ignored(reader: Reader, file: File, teacher: str) -> None:
    """Refuse an `ignore` that empties a cell of which there is no doubt."""
    whole, ignored = file._replace(ignore=()), covered_by(file.ignore)
    places = set()
    with suppress(RiddlewalkError), collected_notes():
        places = {
            cell.place for cell in remembered(reader, whole, teacher) if not cell.is_bracketed
        }
    places -= {cell.place for cell in _all_doubts(reader, whole, teacher)}
    for place in sorted(places & ignored.keys()):
        raise RiddlewalkError(
            f"ignore: would leave out the student in cell {address(*place)} of {file.path},"
            " and may be meant for another class. Give `ignore` beside the file or sheet that it is"
            " for."
        )


def _all_doubts(reader: Reader, file: File, teacher: str) -> list[Cell]:
    """Return the doubtful cells, with any that would stand alone once those were ignored."""
    doubts: list[Cell] = []
    with suppress(RiddlewalkError), collected_notes():
        for _ in range(MOST_ROUNDS):
            rest = file._replace(ignore=(*file.ignore, *(cell.span for cell in doubts)))
            doubts += [cell for cell in remembered(reader, rest, teacher) if cell.doubt]
    return sorted(doubts)
