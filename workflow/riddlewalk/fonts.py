"""Find installed fonts for the letters that the figures' own font lacks, such as Chinese ones.

Snakemake's process uses this too, so matplotlib is imported only once such a letter may be there.
"""

import re
import unicodedata
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

from riddlewalk.errors import RiddlewalkError
from riddlewalk.runs import Scenario

OWN_FAMILY = "DejaVu Sans"  # it comes with matplotlib
# Letters that it is known to have: Latin, Greek and Cyrillic ones, and punctuation.
USUAL = re.compile(r"[\0-\u024f\u0391-\u03c9\u0400-\u04ff\u2010-\u2027\u2190-\u22ff]+")


class MissingLetters(RiddlewalkError):
    """A figure has letters that no installed font can draw."""


class Font(NamedTuple):
    family: str
    path: str
    version: str  # the checksum in its header
    is_truetype: bool  # and not one with PostScript outlines


@cache
def own_font(bold: bool) -> Any:
    """Return matplotlib's face of the figures' own font."""
    from matplotlib.font_manager import FontProperties, findfont, get_font

    weight = "bold" if bold else "normal"
    return get_font(findfont(FontProperties(family=[OWN_FAMILY], weight=weight)))


@cache
def font_for(letter: str) -> Font | None:
    """Return the installed font that draws a letter best, if any has it."""
    from matplotlib.font_manager import get_font

    return next((f for f in _installed() if get_font(f.path).get_char_index(ord(letter))), None)


def unusual_letters(text: str) -> list[str]:
    """Return the visible letters of a text that the figures' own font lacks."""
    visible = {letter for letter in USUAL.sub("", text) if unicodedata.category(letter) != "Cf"}
    return sorted(letter for letter in visible if not own_font(True).get_char_index(ord(letter)))


def fonts_for(text: str) -> list[Font]:
    """Return the installed fonts that a text needs, in the order in which they are to be tried."""
    needed = set(map(font_for, unusual_letters(text)))
    return [font for font in _installed() if font in needed] if needed else []


def refuse_missing_letters(text: str) -> None:
    if missing := [letter for letter in unusual_letters(text) if not font_for(letter)]:
        raise MissingLetters(
            f"no installed font has the letters {' '.join(missing[:5])}, so a PNG, PDF or GIF"
            " would show boxes. Use formats=svg, or install a font: Noto Sans CJK (fonts-noto-cjk)"
            " for Chinese, Japanese or Korean, Symbola for emoji, or the Noto Sans of your script."
        )


def fonts_of(scenario: Scenario) -> list[str]:
    """Return the installed fonts that a scenario's names and title need, with their versions."""
    return [f"{font.family} {font.version}" for font in fonts_for(_text_of(scenario))]


def check_letters(scenario: Scenario) -> None:
    """Refuse, before any work, a scenario whose figures would show boxes in place of letters."""
    if scenario.animate or scenario.formats != ("svg",):
        refuse_missing_letters(_text_of(scenario))


def _text_of(scenario: Scenario) -> str:
    """Return the user's text that the figures may show. A sweep shows only its labels."""
    game = scenario.points[0].run.game
    swept = game.words.swept(scenario.points).values()
    shown = [list(key.phrases.values()) for key in swept] or game.settings()
    return f"{scenario.look.title} {game.title} {shown}"


@cache
def _installed() -> list[Font]:
    """Return the system's fonts, with upright sans-serif ones first, and then the fullest.

    The folders are searched anew, because matplotlib's cache misses fonts installed after it.
    """
    from matplotlib.font_manager import findSystemFonts, ttfFontProperty
    from matplotlib.ft2font import FaceFlags, FT2Font

    ranked = []
    for path in findSystemFonts():
        with suppress(RuntimeError, OSError, ValueError):  # a damaged font, or one of bitmaps
            face = FT2Font(path)
            font, head = ttfFontProperty(face), face.get_sfnt_table("head")
            # macOS hides some fonts behind a dot, and its LastResort has a box for every letter.
            is_hidden = re.match(r"\.|Last ?Resort", font.name)
            if head and not is_hidden and FaceFlags.COLOR not in face.face_flags:
                is_plain = (font.style, font.weight) == ("normal", 400)
                rank = (not is_plain, "Sans" not in font.name, -face.num_glyphs)
                version = f"{head['checkSumAdjustment'] % 2**32:x}"
                is_truetype = dict(face.get_sfnt_table("maxp") or {}).get("version") == (1, 0)
                ranked.append((rank, Font(font.name, path, version, is_truetype)))
    return [font for _, font in sorted(ranked)]
