"""The settings on a command line. Snakemake keeps only the last --config and --configfile."""

import argparse
import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from riddlewalk.errors import RiddlewalkError

# Through this the `riddlewalk` command hands settings to the Snakefile, past Snakemake's parsing.
VARIABLE = "RIDDLEWALK_SETTINGS"
VERIFYING = "RIDDLEWALK_VERIFYING"  # set for the run that `--verify` starts


class Given(NamedTuple):
    files: list[str]
    pairs: list[str]  # such as students=12


def is_verifying() -> bool:
    return VERIFYING in os.environ


def restricts_rules() -> bool:
    """Snakemake reads the Snakefile before it lets on what it has been asked to do."""
    return any(word.startswith("--allowed") for word in sys.argv[1:])


def may_name_a_result() -> bool:
    """Whether a target may be a single file, and not `all`, `tables` or `figures`."""
    return any("results/" in word for word in separate(sys.argv[1:], Path())[1])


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


def given_to(workflow: Any) -> Given:
    """As raw text: Snakemake's own `config` has already read 010 as 8."""
    handed = Given(*json.loads(os.environ.get(VARIABLE, "[[], []]")))
    typed, _ = separate(sys.argv[1:], Path(workflow.workdir_init))
    kept = Given(
        list(map(str, workflow.overwrite_configfiles)),
        list(workflow.config_settings.config_args or ()),
    )
    return Given(*map(_all_of, kept, typed, handed))


def _all_of(kept: list[str], typed: list[str], handed: list[str]) -> list[str]:
    """Snakemake has kept only the last option of a kind. If ours end with it, ours are complete.

    If they do not, a profile or a program gave the settings, and not this command line.
    """
    is_typed = kept and typed[-len(kept) :] == kept
    return [*(typed if is_typed else kept), *handed]
