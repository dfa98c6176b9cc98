"""How much work a run has before it, in games and in estimated seconds."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from riddlewalk.pipeline.computation import START_SECONDS
from riddlewalk.pipeline.plan import Plan
from riddlewalk.pipeline.run_files import Effort
from riddlewalk.wording import counted, duration

LONG_SECONDS = 120  # of simulation, beyond which a run says how to shorten it


class Workload:
    def __init__(self, plan: Plan, jobs: Mapping[int, Sequence[Path]]) -> None:
        """`jobs` has the outputs of each job that is to run, by the job's number."""
        self.plan = plan
        self.files: dict[Path, Effort] = {}  # the pieces and shards that are to be made
        self.seconds: dict[int, float] = {}  # by job
        self.games: dict[int, int] = {}  # by job
        publishing = {each.manifest: each.seconds for each in plan.sets}
        for job, outputs in jobs.items():
            # Two batches may share a file, which the first of them makes.
            paths = [path for path in self._computed(outputs) if path not in self.files]
            efforts = {path: plan.computation.efforts[path] for path in paths}
            self.files |= efforts
            self.games[job] = sum(effort.games for effort in efforts.values())
            self.seconds[job] = START_SECONDS + sum(effort.seconds for effort in efforts.values())
            self.seconds[job] += sum(publishing.get(path, 0) for path in outputs)

    def _computed(self, outputs: Sequence[Path]) -> list[Path]:
        """Return the pieces and shards that a job with those outputs makes."""
        work = self.plan.computation
        files = [path for path in outputs if path in work.efforts]
        for done_flag in filter(work.batches.get, outputs):
            is_forced = work.specs[done_flag.stem].is_forced
            files += [path for path in work.batches[done_flag] if is_forced or not path.exists()]
        return files

    def announcement(self, with_total: bool) -> list[str]:
        """Return a line on the work to be done, and for a long run one on how to shorten it."""
        shards = [effort for effort in self.files.values() if effort.games]
        said = []
        if shards:
            games = counted(sum(self.games.values()), "game")
            said.append(f"To simulate: {games} in {counted(len(shards), 'shard')}.")
        if pieces := len(self.files) - len(shards):
            said.append(f"To solve exactly: {counted(pieces, 'piece')}.")
        if self.seconds and with_total:
            jobs, total = counted(len(self.seconds), "job"), duration(sum(self.seconds.values()))
            said.append(f"In all, {jobs}: roughly {total} on one core.")
        if sum(effort.seconds for effort in shards) < LONG_SECONDS:
            return [" ".join(said)]
        advice = {scenario.points[0].run.game.speed_advice for scenario in self.plan.scenarios}
        shorter = "To shorten it, use more cores or lower `trials`. Ctrl-C keeps finished shards."
        return [" ".join(said), " ".join([shorter, *sorted(advice)]).strip()]

    def shard_lines(self) -> list[str]:
        """Return a line for each shard that is to be played: its scenario, seed and games."""
        lines: dict[Path, str] = {}
        for scenario, runs in zip(self.plan.scenarios, self.plan.computation.points, strict=True):
            for point, files in zip(scenario.points, runs, strict=True):
                labels = [f"{key} {value}" for key, value in point.labels.items() if key != "seed"]
                name = ", ".join([scenario.folder_name, *labels, f"seed {point.run.seed}"])
                for path, games in files.shards.items():
                    span = f"games {games.start} to {games.stop - 1}"
                    lines.setdefault(path, f"{name}, {span}: {path}")
        return [line for path, line in lines.items() if path in self.files]
