"""Snakemake's command line: the settings on it, and how `riddlewalk` writes one."""

import argparse
import json
import os
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_cache_path

from riddlewalk.about import HOME, SNAKEFILE, is_writable, private_temporary_folder
from riddlewalk.errors import RiddlewalkError

# Through this the `riddlewalk` command hands settings to the Snakefile, past Snakemake's parsing.
VARIABLE = "RIDDLEWALK_SETTINGS"
VERIFYING = "RIDDLEWALK_VERIFYING"  # set for the run that `--verify` starts


class Given(NamedTuple):
    """The settings on a command line."""

    files: list[str]
    pairs: list[str]  # such as students=12


def is_verifying() -> bool:
    return VERIFYING in os.environ


def separate(words: Sequence[str], folder: Path) -> tuple[Given, list[str]]:
    """Return the settings among some words, and the other words. Files are found in `folder`."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
    parser.add_argument("--config", "-C", nargs="*", action="extend", default=[])
    parser.add_argument("--configfile", "--configfiles", nargs="+", action="extend", default=[])
    try:
        found, others = parser.parse_known_args(words)
    except argparse.ArgumentError as error:
        raise RiddlewalkError(f"{error}.") from None
    return Given([str(folder / file) for file in found.configfile], found.config), others


def given_settings(kept: Given, has_moved: bool) -> Given:
    """Return all the given settings as raw text, since Snakemake's `config` has read 010 as 8.

    `kept` is what Snakemake has kept, which is only the last --config and the last --configfile.
    `has_moved` says that it has left the folder where the command was typed.
    """
    handed = Given(*json.loads(os.environ.get(VARIABLE, "[[], []]")))
    typed, _ = separate(sys.argv[1:], Path())
    # If the typed ones do not end as the kept ones do, a profile or a program gave the settings.
    is_typed = kept.pairs and typed.pairs[-len(kept.pairs) :] == kept.pairs
    dropped = typed.files[: -len(kept.files)] if kept.files else []
    if has_moved and not all(Path(file).is_absolute() for file in dropped):
        raise RiddlewalkError(
            "--configfile: with --directory, give all the files after one --configfile, as in"
            f" --configfile {shlex.join(typed.files)}"
        )
    files = [*dropped, *kept.files, *handed.files]
    return Given(files, [*(typed.pairs if is_typed else kept.pairs), *handed.pairs])


def snakemake_command(given: Given, words: Sequence[str]) -> tuple[list[str], dict[str, str]]:
    """Return the command that runs the pipeline with these settings, and its environment."""
    # Snakemake would parse the settings first, and fail on some without naming the cause.
    environment = os.environ | {VARIABLE: json.dumps(given)}
    environment["PYTHONSAFEPATH"] = "1"  # no Python that it starts imports from the working folder
    if not is_writable(user_cache_path("snakemake")):  # it cannot start without a cache folder
        environment["XDG_CACHE_HOME"] = str(private_temporary_folder())
    # It would take any folder here that is named `default` for this workflow's profile.
    ours = ["--workflow-profile", str(HOME / "profiles/default"), "--snakefile", SNAKEFILE]
    others = [_with_packaged_profile(word) for word in words]
    return [sys.executable, str(Path(__file__).with_name("launch.py")), *ours, *others], environment


def _with_packaged_profile(word: str) -> str:
    """Return a word with profiles/slurm made riddlewalk's own, if this folder has none."""
    profile = "profiles/slurm"
    if word.removeprefix("--profile=") == profile and not Path(profile).exists():
        return word.replace(profile, str(HOME / profile))
    return word
