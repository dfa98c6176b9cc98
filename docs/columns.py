"""Write docs/columns.md from each game's glossary. Run `make gallery`."""

from pathlib import Path

from riddlewalk.game import RECURRING
from riddlewalk.registry import NAMES, game_class

OPENING = """\
# Tables and columns

This page is made from each game's glossary by `docs/columns.py`. A table has the columns that are
listed for it, and these wherever they apply:

| column | meaning |
| --- | --- |"""


def page() -> str:
    lines = [OPENING, *(f"| `{name}` | {meaning} |" for name, meaning in RECURRING.items())]
    for game in map(game_class, NAMES):
        lines += ["", f"## {game.title}", "", "| table | column | meaning |", "| --- | --- | --- |"]
        for table, (rows, columns) in game.meanings.items():
            lines.append(f"| **`{table}`** | | {rows} |")
            lines += [f"| | `{name}` | {meaning} |" for name, meaning in columns.items()]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    Path(__file__).with_suffix(".md").write_text(page(), encoding="utf-8")
