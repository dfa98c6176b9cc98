"""What a run says in the terminal: the work before it starts, and the answers when it ends."""

import sys
import textwrap
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from riddlewalk import layout
from riddlewalk.runs import Point, Scenario
from riddlewalk.wording import counted, duration

PROGRESS_SECONDS = 10
PROBLEM = "riddlewalk: "  # starts a job's explanation of why it failed
STARTED = time.time()


def work(scenarios: Sequence[Scenario]) -> None:
    """How much has to be simulated for the tables that are not up to date."""
    missing = {
        path: (point.run.game, len(games))
        for scenario in scenarios
        if not all(map(Path.exists, [*layout.table_paths(scenario), layout.tables_stamp(scenario)]))
        for point in scenario.points
        for path, games in layout.shards(point).items()
        if not path.exists()
    }.values()
    if missing:
        games = sum(count for _, count in missing)
        steps = sum(count * game.steps for game, count in missing)
        seconds = sum(count * game.seconds for game, count in missing)
        _say(
            f"To simulate: {counted(games, 'game')} in {counted(len(missing), 'shard')}. That is "
            f"roughly {steps:.0e} passes and rolls, or {duration(seconds)} on one core."
        )


def progress(shard: Path, games: int) -> Callable[[int], None]:
    """A function to call, as often as is handy, with the number of games played so far."""
    began = told = time.monotonic()

    def tell(played: int) -> None:
        nonlocal told
        if (now := time.monotonic()) - told >= PROGRESS_SECONDS and played < games:
            told, left = now, duration((now - began) * (games - played) / played)
            _say(f"{shard}: {played / games:.0%} played, about {left} to go")

    return tell


def answer_text(points: Sequence[Point], summaries: Sequence[dict[str, Any]]) -> str:
    """Kept in the stamp of a scenario's tables, so that Snakemake need not open them."""
    lines = []
    for point, summary in zip(points, summaries, strict=True):
        label = "".join(f"{key} {value}: " for key, value in point.labels.items())
        verdict = summary.get("verdict")
        agreed = " The simulation agrees." * (verdict == "agrees")
        lines += textwrap.wrap(label + summary["answer"] + agreed, 96)
        if verdict == "disagrees":
            lines.append(
                "!!! THE SIMULATION DISAGREES WITH THE EXACT ANSWER "
                f"(p = {summary['p_value']:.1e}). DO NOT PUBLISH IT. !!!"
            )
    return textwrap.indent("\n".join(lines), "  ")


def answers(scenarios: list[Scenario]) -> None:
    for scenario in scenarios:
        if (stamp := layout.tables_stamp(scenario)).exists():
            _say(f"\n{scenario.game}/{scenario.name}\n{stamp.read_text(encoding='utf-8')}")
    if layout.report_stamp(scenarios).exists():
        _say(f"\nReport: {layout.REPORT.absolute()}\n")


def problems() -> None:
    """Repeat why jobs failed, below all that Snakemake has to say about them."""
    for log in sorted(layout.LOGS.rglob("*.log")):
        if log.stat().st_mtime >= STARTED:
            _, found, reason = log.read_text(errors="replace").partition(PROBLEM)
            if found:
                _say(f"\n{PROBLEM}{reason}")


def _say(text: str) -> None:
    print(text, file=sys.stderr)
