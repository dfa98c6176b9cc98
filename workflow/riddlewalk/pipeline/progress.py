"""How much work a run has before it, and how far it has come, by its jobs' estimated seconds."""

import sys
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from tqdm import tqdm

from riddlewalk.pipeline.computation import START_SECONDS
from riddlewalk.pipeline.jobs import PROGRESS
from riddlewalk.pipeline.orders import Effort
from riddlewalk.pipeline.plan import Plan
from riddlewalk.wording import counted, duration

PIPED_SECONDS = 30  # when piped, a line at each fifth of the work, but no more often than this


def announcement(
    plan: Plan, jobs: Mapping[int, Sequence[Path]], with_total: bool
) -> tuple[str, dict[int, float]]:
    """From each job's outputs: what to say, and the seconds that each job may take."""
    work = plan.computation
    publishing = {each.stamp: each.seconds for each in plan.sets}
    made: dict[Path, Effort] = {}
    seconds = {}
    for job, outputs in jobs.items():
        files = [path for path in outputs if path in work.efforts]
        for receipt in outputs:
            batch = work.batches.get(receipt, [])
            is_forced = batch and plan.book[receipt.stem]["again"]
            files += [path for path in batch if is_forced or not path.exists()]
        own = {path: work.efforts[path] for path in files if path not in made}  # batches may share
        made |= own
        seconds[job] = START_SECONDS + sum(effort.seconds for effort in own.values())
        seconds[job] += sum(publishing.get(path, 0) for path in outputs)
    games = [effort.games for effort in made.values() if effort.games]
    said = []
    if games:
        said.append(
            f"To simulate: {counted(sum(games), 'game')} in {counted(len(games), 'shard')}."
        )
    if pieces := len(made) - len(games):
        said.append(f"To solve exactly: {counted(pieces, 'piece')}.")
    if seconds and with_total:
        total = duration(sum(seconds.values()))
        said.append(f"In all, {counted(len(seconds), 'job')}: roughly {total} on one core.")
    return " ".join(said), seconds


class Progress(threading.Thread):
    """A bar on a terminal. It follows long shards through their logs, and so on a cluster too."""

    def __init__(self, seconds: Mapping[int, float]) -> None:
        super().__init__(daemon=True)
        self.seconds, self.total, self.done = seconds, sum(seconds.values()), 0.0
        self.running: dict[int, Path] = {}
        self.stopped = threading.Event()

    def finish(self, job: int) -> None:
        self.running.pop(job, None)
        self.done += self.seconds.get(job, 0)

    def share(self) -> float:
        partly = sum(
            self.seconds.get(job, 0) * _share(log) for job, log in self.running.copy().items()
        )
        return min(1, (self.done + partly) / self.total)

    def run(self) -> None:
        began = told = time.monotonic()
        fifths = 0
        shape = "{percentage:3.0f}% |{bar}| {desc}"
        with tqdm(total=1, bar_format=shape, leave=False, disable=None, dynamic_ncols=True) as bar:
            while not self.stopped.wait(0.25):
                share, now = self.share(), time.monotonic()
                left = (
                    f"about {duration((now - began) * (1 - share) / share)} left" if share else ""
                )
                bar.n = share
                bar.set_description_str(left)
                if bar.disable and fifths < int(5 * share) < 5 and now - told > PIPED_SECONDS:
                    fifths, told = int(5 * share), now
                    print(f"{share:.0%} done, {left}.", file=sys.stderr)

    def stop(self) -> None:
        self.stopped.set()
        self.join()


def _share(log: Path) -> float:
    with suppress(OSError, ValueError), log.open("rb") as file:
        file.seek(max(0, log.stat().st_size - 100))
        return float(file.read().rpartition(PROGRESS.encode())[2])
    return 0
