"""How far a run has come, by the estimated seconds of its jobs."""

import sys
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from tqdm import tqdm

from riddlewalk.pipeline.jobs import PROGRESS
from riddlewalk.wording import duration

PIPED_SECONDS = 30  # when piped, a line at each fifth of the work, but no more often than this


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
