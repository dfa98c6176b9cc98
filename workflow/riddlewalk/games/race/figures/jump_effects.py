"""The figure `jump_effects`: what each ladder and chute does to the length of a game."""

import numpy as np

from riddlewalk.drawing import parts, style
from riddlewalk.drawing.lettering import width_of
from riddlewalk.drawing.page import Page
from riddlewalk.games.race import answer
from riddlewalk.games.race.figures.board import CHUTE, LADDER
from riddlewalk.games.race.figures.facts import setting
from riddlewalk.games.track.glossary import jump_words
from riddlewalk.runs import Result
from riddlewalk.wording import percents

MOST_ROWS = 24  # of more jumps, only those that matter most are drawn


def jump_effects(page: Page, result: Result) -> None:
    """Draw a bar for each jump: to the left if it shortens a game, and to the right if not."""
    worth = answer.Effects(result.tables)
    title, added, rows = "The race: what is each jump worth?", worth.added, worth.order[:MOST_ROWS]
    body = page.heading(title, setting(result, with_games=False), worth.main_sentence())
    rows = rows[np.argsort(np.where(np.isnan(added), -np.inf, added)[rows], kind="stable")]
    jumps, contrary, units = worth.jumps[rows], worth.is_contrary[rows], f"{worth.unit}s"
    taken = zip(jumps, percents(jumps.exact_taken, 0, distinct=False), strict=True)
    names = [f"{jump_words(jump.space, jump.to)} ({chance})" for jump, chance in taken]
    effects = [answer.effect_text(turns) for turns in added[rows]]

    body.text(f"{units.title()} that each jump saves or adds, on average, for {worth.who}", 9)
    axes = body.chart(parts.ROW * len(rows), 0.1)
    # Each bar has its value beside it, so the longest can be one unit whatever its size.
    bars = np.nan_to_num(added[rows])
    bars /= np.abs(bars).max() or 1
    axes.barh(range(len(rows)), bars, 0.7, color=np.where(jumps.to > jumps.space, LADDER, CHUTE))
    axes.axvline(0, color=style.MUTED, lw=0.6)
    for row, (bar, effect) in enumerate(zip(bars, effects, strict=True)):
        side, weight = ("right" if bar > 0 else "left"), ("bold" if contrary[row] else "normal")
        axes.text(0, row, f" {effect} ", ha=side, va="center", size=style.SMALL, weight=weight)

    # A value is written across the line from its bar, so each side keeps room for the longest.
    inches = body.width - max(width_of(name, style.SMALL) for name in names) - 0.2
    needs = np.array([width_of(f" {effect} ", style.SMALL, bold=True) for effect in effects])
    left, right = needs[bars > 0].max(initial=0), needs[bars <= 0].max(initial=0)
    saved, lost = max(0.01, -bars.min()), max(0.01, bars.max())
    zero = np.clip(saved / (saved + lost), left / inches, 1 - right / inches)
    span = max(saved / zero, lost / (1 - zero))
    axes.set(xlim=(-zero * span, (1 - zero) * span), xticks=[])
    axes.spines["bottom"].set_visible(False)
    parts.name_rows(axes, names)

    note = "In brackets is the chance that a lone token takes the jump at least once."
    if contrary.any():
        note += f" Bold marks a ladder that adds {units}, or a chute that saves them."
    if len(added) > MOST_ROWS:
        note += f" These are the {MOST_ROWS} jumps that matter most, of {len(added):,}."
    body.text(f"{note} {worth.caveat()}".strip(), style.SMALL, colour=style.MUTED)
