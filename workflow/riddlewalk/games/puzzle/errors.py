"""Report a mistake in a user's puzzle, with the user's own line and none of ours.

A message stands where its mistake is found. Only those that several places raise are here.
"""

import linecache
import traceback
from pathlib import Path
from typing import Any

from riddlewalk.errors import NotPermitted, RiddlewalkError
from riddlewalk.games.puzzle.files import PACKAGE, is_users_code
from riddlewalk.wording import as_typed, shortened

DRAW = "from `random`, `numpy.random` or a generator at the top level of the file"


class Refusal(SystemExit):
    """Carries an error out through the user's code, whose `except Exception` must not catch it."""


class TooLarge(RiddlewalkError):
    """A state that cannot be listed. Listing stops there, and a game that reaches it is refused."""


class Overflow(TooLarge):
    """A state whose numbers are beyond floats."""


def mistake(text: str, kind: type[RiddlewalkError] = RiddlewalkError) -> RiddlewalkError:
    return kind(f"puzzle: {text}")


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


def not_replayed() -> RiddlewalkError:
    return mistake(
        "play gave different results when the same games were played twice. If it keeps something"
        " between games, such as a count or a list that it shuffles, make that anew inside play."
        f" Draw only {DRAW}, and from that generator only inside play."
    )


def seeds_itself(line: str = "") -> RiddlewalkError:
    return mistake(
        "play seeds a generator or makes a new one, so games would repeat or could not be replayed."
        f" Remove that, and draw {DRAW}. riddlewalk seeds those from the key `seed`.{line}"
    )


def other_file(puzzle: str, name: str) -> NotPermitted:
    return NotPermitted(
        f"puzzle: {puzzle} does not read the same {as_typed(name)} as when the recipe was made, or"
        " the run began: it is new, missing, or has another SHA-256. With a recipe, name the copy"
        " of the puzzle that lies beside the results. Otherwise, run again."
    )
