"""The figure `jump_effects`: what each ladder and chute does to the length of a game."""

from itertools import compress

import numpy as np

from riddlewalk.drawing import parts, style
from riddlewalk.drawing.page import Page
from riddlewalk.games.race import answer
from riddlewalk.games.track.figures import CHUTE, LADDER, setting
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
    jumps, units = worth.jumps[rows], f"{worth.unit}s"
    shares = percents(jumps.exact_taken, 0, distinct=False)
    names = [
        f"{jump_words(jump.space, jump.to)} ({share}): {answer.effect_text(effect)}"
        for jump, share, effect in zip(jumps, shares, added[rows], strict=True)
    ]

    body.text(f"{units.title()} that each jump saves or adds, on average, for {worth.who}", 9)
    axes = body.chart(parts.ROW * len(rows), 0.1)
    # Each bar has its value beside it, so the longest can be one unit whatever its size.
    bars = np.nan_to_num(added[rows])
    bars /= np.abs(bars).max() or 1
    axes.barh(range(len(rows)), bars, 0.7, color=np.where(jumps.to > jumps.space, LADDER, CHUTE))
    axes.axvline(0, color=style.MUTED, lw=0.6)
    axes.set_xticks([])
    axes.spines["bottom"].set_visible(False)
    parts.name_rows(axes, names)
    contrary = np.sign(jumps.to - jumps.space) * added[rows] > 0
    for label in compress(axes.get_yticklabels(), contrary):
        label.set_fontstyle("italic")

    note = "In brackets is the chance that a lone token takes the jump at least once."
    if contrary.any():
        note += f" Italics mark a ladder that adds {units}, or a chute that saves them."
    body.text(" ".join([note, *worth.caveats(MOST_ROWS)]), style.SMALL, colour=style.MUTED)
