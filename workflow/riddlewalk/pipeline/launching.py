"""How the `riddlewalk` command starts Snakemake."""

import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from platformdirs import user_cache_path

from riddlewalk.about import HOME, SNAKEFILE, is_writable
from riddlewalk.pipeline.command_line import VARIABLE, Given


def snakemake_command(given: Given, words: Sequence[str]) -> tuple[list[str], dict[str, str]]:
    """The command and its environment."""
    # Snakemake would parse the settings first, and fail on some without naming the cause.
    environment = os.environ | {VARIABLE: json.dumps(given)}
    if not is_writable(user_cache_path("snakemake")):  # it cannot start without a cache folder
        environment["XDG_CACHE_HOME"] = str(Path(".snakemake/cache").absolute())
    # It would take any folder here that is named `default` for this workflow's profile.
    ours = ["--workflow-profile", str(HOME / "profiles/default"), "--snakefile", SNAKEFILE]
    others = [_with_packaged_profile(word) for word in words]
    return [sys.executable, "-P", "-m", "snakemake", *ours, *others], environment


def _with_packaged_profile(word: str) -> str:
    profile = "profiles/slurm"
    if word.removeprefix("--profile=") == profile and not Path(profile).exists():
        return word.replace(profile, str(HOME / profile))
    return word
