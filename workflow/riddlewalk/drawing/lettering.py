"""Measure text, so that it can be wrapped or shortened before it is drawn. Widths are in inches."""

import re
from functools import cache

from matplotlib.ft2font import LoadFlags

from riddlewalk.fonts import own_font

LEADING = 1.3  # the height of a line, in units of its size


@cache
def _advance(letter: str, bold: bool) -> float:
    """Return a letter's width in ems. One from another font gets ample room, on any computer."""
    font = own_font(bold)
    if not font.get_char_index(ord(letter)):
        return 1.2
    font.set_size(100, 72)
    return font.load_char(ord(letter), LoadFlags.NO_HINTING).linearHoriAdvance / 65536 / 100


def width_of(text: str, size: float, bold: bool = False) -> float:
    ems = max(sum(_advance(letter, bold) for letter in line) for line in text.split("\n"))
    return ems * size / 72


def fitted(text: str, width: float, size: float, bold: bool = False) -> str:
    """Cut text short with … if it is too wide. A closing `(B)` stays: it tells namesakes apart."""
    if width_of(text, size, bold) <= width:
        return text
    end = "…" + "".join(re.findall(r"(?<= )\([A-Z]+\)$", text))
    end = end if width_of(f"W{end}", size, bold) < width else "…"
    return text[: _fitting(text, width - width_of(end, size, bold), size, bold)].rstrip() + end


def wrapped(text: str, width: float, size: float, bold: bool = False) -> list[str]:
    lines = []
    while (end := _fitting(text, width, size, bold)) < len(text):
        joined = re.sub(" [→±×=] ", "___", text)  # keeps `9 → 3` and `0.52 ± 0.01` on one line
        space = joined.rfind(" ", 0, end + 1)
        end = space if space > 0 else max(1, end)
        lines.append(text[:end])
        text = text[end:].lstrip()
    return [*lines, text] if text else lines


def folded(text: str, width: float, size: float) -> str:
    """Break a label into as many lines as it needs, and cut it short after three."""
    lines = wrapped(text, width, size)
    if len(lines) > 3:
        lines[2:] = [fitted(" ".join(lines[2:]), width, size)]
    return "\n".join(lines)


def _fitting(text: str, width: float, size: float, bold: bool) -> int:
    """Return how many of the text's first letters fit."""
    for count, letter in enumerate(text):
        if (width := width - _advance(letter, bold) * size / 72) < 0:
            return count
    return len(text)
