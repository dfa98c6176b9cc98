"""Report a mistake in a user's puzzle, with the user's own line and none of ours."""

import linecache
import traceback
from pathlib import Path
from typing import Any

from riddlewalk.errors import RiddlewalkError
from riddlewalk.wording import shortened

OURS = str(Path(__file__).parents[2])


def mistake(text: str) -> RiddlewalkError:
    return RiddlewalkError(f"puzzle: {text}")


def shown(value: Any) -> str:
    try:
        return shortened(" ".join(repr(value).split()), 100)
    except Exception:  # the user's own __repr__, or a number of thousands of digits
        return f"a {type(value).__name__}"


def failure(error: BaseException, call: str) -> RiddlewalkError:
    """An exception in the user's code, with the user's own line and none of ours."""
    if isinstance(error, RiddlewalkError):
        return error
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [f for f in frames if not f.filename.startswith((OURS, "<string>"))]
    places = [(f.filename, f.lineno) for f in theirs if f.filename == theirs[0].filename]
    text = str(error)
    if isinstance(error, SyntaxError) and not places:
        places, text = [(error.filename or "", error.lineno)], error.msg
    what = shortened(" ".join(f"{call} raised {type(error).__name__}: {text}".split()), 300)
    if not places:
        return mistake(what)
    file, line = places[-1]
    code = shortened(linecache.getline(file, line or 0).strip(), 100)
    return mistake(f"{what}\n  {Path(file).name}, line {line}: {code}")
