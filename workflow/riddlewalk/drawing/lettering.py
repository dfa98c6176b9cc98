"""Measure text, so that it can be wrapped or shortened before it is drawn. Widths are in inches."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from typing import Any

from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.ft2font import LoadFlags

from riddlewalk.errors import note
from riddlewalk.wording import listed

LEADING = 1.3  # the height of a line, in units of its size


@cache
def _font(bold: bool) -> Any:
    return get_font(
        findfont(FontProperties(family=["DejaVu Sans"], weight="bold" if bold else "normal"))
    )


@cache
def _advance(letter: str, bold: bool) -> float:
    """A letter's width in ems. One that the font lacks is drawn as a box."""
    font = _font(bold)
    if not font.get_char_index(ord(letter)):
        return 1.2
    font.set_size(100, 72)
    return font.load_char(ord(letter), LoadFlags.NO_HINTING).linearHoriAdvance / 65536 / 100


def width_of(text: str, size: float, bold: bool = False) -> float:
    ems = max(sum(_advance(letter, bold) for letter in line) for line in text.split("\n"))
    return ems * size / 72


def fitted(text: str, width: float, size: float, bold: bool = False) -> str:
    """Cut short with … if it is too wide. A closing `(B)` stays, since it tells namesakes apart."""
    if width_of(text, size, bold) <= width:
        return text
    end = "…" + "".join(re.findall(r"(?<= )\([A-Z]+\)$", text))
    end = end if width_of(f"W{end}", size, bold) < width else "…"
    return text[: _fitting(text, width - width_of(end, size, bold), size, bold)].rstrip() + end


def wrapped(text: str, width: float, size: float, bold: bool = False) -> list[str]:
    lines = []
    while (end := _fitting(text, width, size, bold)) < len(text):
        space = text.replace(" → ", "_→_").rfind(" ", 0, end + 1)  # keeps `9 → 3` on one line
        end = space if space > 0 else max(1, end)
        lines.append(text[:end])
        text = text[end:].lstrip()
    return [*lines, text] if text else lines


def folded(text: str, width: float, size: float, most: int = 3) -> str:
    """A label on as many lines as it needs, up to `most`."""
    lines = wrapped(text, width, size)
    if len(lines) > most:
        lines[most - 1 :] = [fitted(" ".join(lines[most - 1 :]), width, size)]
    return "\n".join(lines)


def _fitting(text: str, width: float, size: float, bold: bool) -> int:
    """How many of the text's first letters fit."""
    for count, letter in enumerate(text):
        if (width := width - _advance(letter, bold) * size / 72) < 0:
            return count
    return len(text)


def note_missing_letters(texts: Iterable[str]) -> None:
    letters = {letter for text in texts for letter in text if letter != "\n"}
    missing = {letter for letter in letters if not _font(False).get_char_index(ord(letter))}
    if scripts := {
        unicodedata.name(c, "rare").split()[0] if c.isalpha() else "other" for c in missing
    }:
        names = sorted(
            script if script == "CJK" else script.title() for script in scripts - {"other"}
        )
        note(
            f"The figures' font has no {listed(names) or 'such'} characters as some names or titles"
            " use, so PNG, PDF and GIF show boxes for them. The tables, the report's text and SVG"
            " have them right."
        )
