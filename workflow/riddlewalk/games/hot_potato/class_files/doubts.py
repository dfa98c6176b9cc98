"""Read a plan or a list of names, and stop if any cell may not be a student."""

from collections.abc import Callable
from contextlib import suppress

from riddlewalk.config.spreadsheets.cells import Cell, covered_by
from riddlewalk.config.spreadsheets.files import File, remembered
from riddlewalk.errors import Doubts, RiddlewalkError, collected_notes
from riddlewalk.wording import counted

MOST_SHOWN = 100  # doubtful cells. The words to paste cover all of them

# From a file and the teacher's name: the cells of the teacher, the students and any labels. A cell
# that may not be a student is among them, with its doubt.
Reader = Callable[[File, str], list[Cell]]


def settled(reader: Reader, file: File, teacher: str, students: int | None) -> list[Cell]:
    """Return the reader's cells, if none is in doubt or the class has that many `students`."""
    cells = remembered(reader, file, teacher)
    doubts = [cell for cell in cells if cell.doubt]
    count = sum(not c.is_bracketed and c.folded != teacher.casefold() for c in cells)
    if count == students or not doubts:
        return cells
    ignore = [*file.ignore, *(cell.span for cell in doubts)]
    sheet = f", sheet {file.sheet}" if file.sheet else ""
    lines = [
        f"{file.path}{sheet}: {counted(len(doubts), 'cell')} may not be a student:",
        *(f"  {cell} {cell.doubt}" for cell in doubts[:MOST_SHOWN]),
        f"To leave out all that is listed, add   ignore={','.join(ignore)}",
        f"To seat all that is listed, add        students={count}",
        f"In a config or a scenario, write `ignore: [{', '.join(ignore)}]`. You may use both keys.",
    ]
    raise Doubts("\n".join(lines), ignore)


def check_no_student_is_ignored(reader: Reader, file: File, teacher: str) -> None:
    """Refuse an `ignore` that empties a cell of which there is no doubt."""
    cells, ignored = [], covered_by(file.ignore)
    with suppress(RiddlewalkError), collected_notes():  # it may be readable only with `ignore`
        cells = remembered(reader, file._replace(ignore=()), teacher)
    for cell in cells:
        if cell.place in ignored and not (cell.doubt or cell.is_bracketed):
            raise RiddlewalkError(
                f"ignore: would leave out {cell} of {file.path}, and may be meant for another"
                " class. Give `ignore` beside its file or sheet, in a scenario or a `version`."
            )
