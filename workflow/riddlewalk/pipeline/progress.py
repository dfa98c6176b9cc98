"""Show how far a run has come."""

import sys
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from tqdm import tqdm

from riddlewalk.pipeline.jobs import PROGRESS
from riddlewalk.pipeline.workload import Workload
from riddlewalk.wording import duration

PIPED_SECONDS = 30  # when piped, a line at each fifth of the work, but no more often than this


class Progress(threading.Thread):
    """A bar on a terminal. It follows long shards through their logs, and so on a cluster too."""

    def __init__(self, work: Workload, logs: Mapping[int, Path]) -> None:
        """`logs` has the log of each running job, and is kept up to date by the caller."""
        super().__init__(daemon=True)
        self.work, self.logs = work, logs
        self.finished: set[int] = set()
        self.stopped = threading.Event()

    def measure(self) -> tuple[float, int]:
        """Return the share of the work that is done, and the number of games played.

        The seconds of each job are only an estimate, so the share never runs ahead of the games.
        """
        shares = {job: _logged_share(log) for job, log in dict(self.logs).items()}
        shares |= dict.fromkeys(self.finished.copy(), 1.0)
        seconds = sum(share * self.work.seconds.get(job, 0) for job, share in shares.items())
        played = sum(share * self.work.games.get(job, 0) for job, share in shares.items())
        games = sum(self.work.games.values())
        share = min(seconds / sum(self.work.seconds.values()), played / games if games else 1)
        return min(share, 1), round(played)

    def run(self) -> None:
        began = told = time.monotonic()
        fifths, games = 0, sum(self.work.games.values())
        shape = "{percentage:3.0f}% |{bar}| {desc}"
        with tqdm(total=1, bar_format=shape, leave=False, disable=None, dynamic_ncols=True) as bar:
            while not self.stopped.wait(0.25):
                (share, played), now = self.measure(), time.monotonic()
                parts = [f"{played:,} of {games:,} games"] if games else []
                if share:
                    parts.append(f"about {duration((now - began) * (1 - share) / share)} left")
                bar.n = share
                bar.set_description_str(", ".join(parts))
                if bar.disable and fifths < int(5 * share) < 5 and now - told > PIPED_SECONDS:
                    fifths, told = int(5 * share), now
                    print(f"{share:.0%} done: {', '.join(parts)}.", file=sys.stderr)

    def stop(self) -> None:
        self.stopped.set()
        self.join()


def _logged_share(log: Path) -> float:
    """Return the last share of its games that a running job has written to its log."""
    with suppress(OSError, ValueError), log.open("rb") as file:
        file.seek(max(0, log.stat().st_size - 100))
        _, found, share = file.read().rpartition(PROGRESS.encode())
        return float(share.split(b"\n")[0]) if found else 0
    return 0
