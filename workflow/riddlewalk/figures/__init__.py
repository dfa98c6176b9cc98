"""Figures, drawn from Results and nothing else.

figures/<game> gives FIGURES, its drawing functions by name, and `measures` and `detail` for sweeps.
"""

from collections.abc import Sequence
from typing import Any, BinaryIO

from riddlewalk.errors import RiddlewalkError
from riddlewalk.figures.page import Page
from riddlewalk.figures.style import house_style
from riddlewalk.games import own_module
from riddlewalk.runs import SWEEP, Look, Result, figure_names
from riddlewalk.wording import as_typed, listed

# No dates, so that the same tables give the same bytes.
OPTIONS: dict[str, dict[str, Any]] = {
    "png": {"pil_kwargs": {"compress_level": 3}},
    "svg": {"metadata": {"Date": None}},
    "pdf": {"metadata": {"CreationDate": None}},
}


def draw(name: str, results: Sequence[Result], look: Look) -> Page:
    first = results[0]
    names = list(figure_names(first))
    if first.run.game.animation and first.run.trials and not first.labels:
        names.append(first.run.game.animation)
    if name not in names:
        raise RiddlewalkError(
            f"figure: these tables have no `{as_typed(name)}`. They give {listed(names)}."
        )
    own = own_module("figures", first.run.game.name)
    with house_style():
        page = Page(look)
        if name == SWEEP:
            from riddlewalk.figures.sweep import sweep

            sweep(page, results, own.measures, own.detail)
        else:
            own.FIGURES[name](page, first)
        page.finish()
    return page


def save(page: Page, file: BinaryIO, kind: str) -> None:
    if kind == "gif":
        from riddlewalk.figures.film import save_gif

        save_gif(page, file)
    else:
        page.savefig(file, format=kind, **OPTIONS[kind])
