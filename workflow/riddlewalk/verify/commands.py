"""The commands that `--verify` prints for the user to run."""

import json
import shlex
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from riddlewalk.config.scenarios import Config
from riddlewalk.pipeline.paths import Paths
from riddlewalk.registry import OWN
from riddlewalk.verify.claims import Claim
from riddlewalk.verify.findings import Findings


def remaking_commands(
    claims: Sequence[Claim], configs: Mapping[Path, Config], pairs: list[str], findings: Findings
) -> Iterator[str]:
    """Yield the commands that make the unchecked files again.

    `configs` holds each sound config.yaml, by its results folder. That file's command comes first,
    since every run replaces it. A scenario that it does not name gets a command of its own.
    """
    unchecked = findings.unchecked.keys()

    def command(target: list[str], recipe: Path, root: Path, config: Config, *look: str) -> str:
        """Return a command that writes to `root` if that is called results, or else to ./results.

        With --forceall, it takes no saved game and no checksum in the folder on trust.
        """
        words = ["riddlewalk", *target, "--cores", "2", "--forceall"]
        if root.name == "results" and root.parent != Path.cwd():
            words += ["--directory", findings.relative(root.parent)]
        words += ["--configfile", findings.relative(recipe)]
        has_puzzle = any(scenario.game.name == OWN for scenario in config.scenarios)
        settings = [*pairs, *look] if has_puzzle else look
        return shlex.join([*words, "--config", *settings] if settings else words)

    for root, config in configs.items():
        if any(file.is_relative_to(root) for file in unchecked):
            yield command([], Paths(root).recipe, root, config)
    covered = {root / each.folder_name for root in configs for each in configs[root].scenarios}
    for claim in claims:
        root = (recipe := claim.files[0]).parent.parent.parent.parent
        needs_report = root not in configs and any(file.parent == root for file in unchecked)
        if claim.folder not in covered and (needs_report or not unchecked.isdisjoint(claim.files)):
            # A table's recipe has every name, but not the look of the figures.
            look = (claim.drawn or claim.scenario).figure_keys.items()
            changed = sorted(look - claim.scenario.figure_keys.items())
            words = [f"{key}={json.dumps(value, ensure_ascii=False)}" for key, value in changed]
            target = ["figures"] if root in configs else []  # which keeps the other run's report
            yield command(target, recipe, root, claim.recipe, *words)


def asking_for_puzzles(puzzles: Sequence[Path], findings: Findings) -> str:
    """Return the refusal to run a puzzle's code, with the command that allows it."""
    files = [findings.relative(file) for file in puzzles] or ["FILE"]
    words = ["riddlewalk", "--verify", str(findings.path), "--config"]
    return (
        "Nothing was verified: that takes running a puzzle's Python code, which can do anything on"
        " this computer. Read the code, and any module beside it, and if you trust it:\n"
        f"  {shlex.join([*words, *(f'{OWN}={file}' for file in files)])}"
    )
