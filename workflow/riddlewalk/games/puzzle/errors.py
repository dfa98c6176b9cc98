"""Report a mistake in a user's puzzle, with the user's own line and none of ours."""

import linecache
import traceback
from pathlib import Path
from typing import Any

from riddlewalk.errors import NotPermitted, RiddlewalkError
from riddlewalk.games.puzzle.files import PACKAGE, is_users_code
from riddlewalk.wording import as_typed, shortened


class Refusal(SystemExit):
    """Carries an error out through the user's code, whose `except Exception` must not catch it."""


def mistake(text: str) -> RiddlewalkError:
    return RiddlewalkError(f"puzzle: {text}")


def shown(value: Any) -> str:
    """Return one of the user's values as a short line."""
    try:
        return shortened(" ".join(repr(value).split()), 100)
    except Exception:  # the user's own __repr__, or a number of thousands of digits
        return f"a {type(value).__name__}"


def failure(error: BaseException, call: str) -> RiddlewalkError:
    """Return the error to show for an exception in the user's code."""
    if isinstance(error, RiddlewalkError):
        return error
    line = users_line(traceback.extract_tb(error.__traceback__))
    if isinstance(error, Refusal):
        return type(error.args[0])(f"{error}{line}")
    text = str(error)
    if isinstance(error, SyntaxError) and not line:
        line, text = quoted(error.filename or "", error.lineno), error.msg
    if isinstance(error, ModuleNotFoundError):
        text += ". Install it. If it lies beside the puzzle, import it at the top of the file."
    what = shortened(" ".join(f"{call} raised {type(error).__name__}: {text}".split()), 300)
    return mistake(what + line)


def users_line(frames: traceback.StackSummary) -> str:
    """Quote the user's innermost line in a stack that starts in riddlewalk, if it has one."""
    theirs = [f for f in frames if not f.filename.startswith((str(PACKAGE), "<string>"))]
    own = [f for f in theirs if is_users_code(f.filename, theirs[0].filename)]
    return quoted(own[-1].filename, own[-1].lineno) if own else ""


def quoted(file: str, line: int | None) -> str:
    """Return a line of code with its place, to go below a message."""
    code = shortened(linecache.getline(file, line or 0).strip(), 100)
    return f"\n  {Path(file).name}, line {line}: {code}"


def too_many_outcomes(examples: list[Any], most: int) -> RiddlewalkError:
    return mistake(
        f"there are more than {most:,} different outcomes, such as"
        f" {', '.join(map(shown, examples[-3:]))}. Round them, or group them. A function `play`"
        " may also return floats, which make a histogram."
    )


def no_exact_answer() -> RiddlewalkError:
    return mistake(
        "a function `play` can only be simulated, with `trials` of 1 or more. For an exact answer,"
        " write the game as a class `Puzzle`, as docs/puzzle.md shows."
    )


def opened_late(name: str) -> Refusal:
    return Refusal(
        mistake(
            f"it opens {as_typed(name)} after it has loaded, where an edit to that file would go"
            " unnoticed. Read it at the top of the puzzle's file, outside any function."
        )
    )


def two_files(name: str) -> Refusal:
    return Refusal(
        mistake(
            f"it reads two different files called {as_typed(name)}, or that file changed as it was"
            " read. Rename one of them, or run again."
        )
    )


def other_file(puzzle: str, name: str) -> NotPermitted:
    return NotPermitted(
        f"puzzle: {puzzle} does not read the same {as_typed(name)} as when the recipe was made, or"
        " the run began: it is new, missing, or has another SHA-256. With a recipe, name the copy"
        " of the puzzle that lies beside the results. Otherwise, run again."
    )
