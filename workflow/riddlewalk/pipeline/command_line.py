"""Snakemake's command line: the settings and options on it, and how `riddlewalk` writes one."""

import argparse
import json
import os
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_cache_path

from riddlewalk.about import HOME, SNAKEFILE, is_writable
from riddlewalk.errors import RiddlewalkError

# Through this the `riddlewalk` command hands settings to the Snakefile, past Snakemake's parsing.
VARIABLE = "RIDDLEWALK_SETTINGS"
VERIFYING = "RIDDLEWALK_VERIFYING"  # set for the run that `--verify` starts


class Given(NamedTuple):
    files: list[str]
    pairs: list[str]  # such as students=12


class Options(NamedTuple):
    skipping: str | None  # an option with which Snakemake takes a stale file for a finished one
    forces_batches: bool


def is_verifying() -> bool:
    return VERIFYING in os.environ


def separate(words: Sequence[str], folder: Path) -> tuple[Given, list[str]]:
    """The settings among some words, with files found from `folder`, and the other words."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
    parser.add_argument("--config", "-C", nargs="*", action="extend", default=[])
    parser.add_argument("--configfile", "--configfiles", nargs="+", action="extend", default=[])
    try:
        found, others = parser.parse_known_args(words)
    except argparse.ArgumentError as error:
        raise RiddlewalkError(f"{error}.") from None
    return Given([str(folder / file) for file in found.configfile], found.config), others


def given_settings(kept: Given, has_moved: bool) -> Given:
    """All that were given, as raw text: Snakemake's own `config` has already read 010 as 8.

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


def typed_options(words: Sequence[str]) -> Options:
    """Snakemake reads the Snakefile before it lets on which jobs it has been asked for."""
    parser = argparse.ArgumentParser(add_help=False, exit_on_error=False)
    parser.add_argument("--touch", "-t", action="store_true")
    parser.add_argument("--executor", "-e")
    parser.add_argument("--allowed-rules", nargs="*")
    parser.add_argument("--forceall", "-F", action="store_true")
    parser.add_argument("--forcerun", "-R", nargs="*", default=[])
    # These may share a word with the ones above, as in -nF, or be taken for an abbreviation.
    parser.add_argument("--force", "-f", "-n", "-p", "-k", action="store_true")
    parser.add_argument("-c", "-j", "-q", nargs="?")
    try:
        found, _ = parser.parse_known_args(words)
    except argparse.ArgumentError:  # they are those of a program that has called Snakemake
        return Options(None, False)
    skipping = "--allowed-rules" if found.allowed_rules else None
    return Options(
        "--touch" if found.touch or found.executor == "touch" else skipping,
        found.forceall or any("batch" in name for name in found.forcerun),
    )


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
