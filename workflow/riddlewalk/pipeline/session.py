"""One start of Snakemake: read the settings, make the plan, and get ready for its jobs."""

import json
import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from riddlewalk.about import HOME
from riddlewalk.config.in_force import settings_in_force
from riddlewalk.config.scenarios import Config
from riddlewalk.config.sources import Source, read_arguments, read_source
from riddlewalk.errors import RiddlewalkError, collected_notes
from riddlewalk.fonts import check_letters
from riddlewalk.pipeline.command_line import Given, given_settings
from riddlewalk.pipeline.freshness import date_back
from riddlewalk.pipeline.paths import CONFIG
from riddlewalk.pipeline.plan import Plan, outputs
from riddlewalk.pipeline.publishing import keep_edits, withdraw
from riddlewalk.pipeline.snakemake_adapter import Adapter
from riddlewalk.pipeline.specs import JobSpecs
from riddlewalk.pipeline.terminal import Terminal
from riddlewalk.recipes.embedded import read_config
from riddlewalk.recipes.whole_run import run_recipe

# This variable names the file from which the job of a user's own rule gets its `config`.
CONFIG_FILE = "RIDDLEWALK_CONFIG_FILE"


class Session(NamedTuple):
    plan: Plan
    terminal: Terminal


def open_session(workflow: Any, config: dict[str, Any]) -> Session:
    """Plan a run, and put its settings in `config`. Bad settings end it here, before any job."""
    try:
        snakemake = Adapter(workflow)
        if not snakemake.is_module:
            os.environ.pop("MPLBACKEND", None)  # Jupyter names one that may not be installed here
        with collected_notes() as notes:
            settings = Config(_sources(snakemake, config))
        plan = Plan(
            settings.scenarios, snakemake.root, run_recipe(settings), watched_files(settings)
        )
        if snakemake.is_node:
            plan.specs = JobSpecs(snakemake.root, is_node=True)
        if not snakemake.is_module:  # a module's `config` belongs to its host
            _fill_config(config, settings, plan, snakemake.is_node)
        if not snakemake.is_node:
            snakemake.check_surroundings()
            _prepare(plan, snakemake)
    except (RiddlewalkError, OSError) as error:
        sys.exit(f"riddlewalk: {error}")
    return Session(plan, Terminal(snakemake, plan, notes))


def _sources(snakemake: Adapter, config: Mapping[str, Any]) -> list[Source]:
    if snakemake.is_module:  # the host's --config and files are its own
        return [Source(config, is_own=True)]
    if snakemake.is_node:  # a cluster node needs only its job's spec
        return [Source({"games": []})]
    return sources(given_settings(snakemake.kept, snakemake.has_moved))


def _fill_config(config: dict[str, Any], settings: Config, plan: Plan, is_node: bool) -> None:
    """Give a user's own rules the settings in force, as they were when the run started."""
    if not is_node:
        config.clear()
        config |= settings_in_force(settings)
        os.environ[CONFIG_FILE] = str(plan.specs.add(dict(config)))
    elif CONFIG_FILE in os.environ:  # Snakemake reads the Snakefile again for a `run:` block too
        config.clear()
        config |= json.loads(Path(os.environ[CONFIG_FILE]).read_bytes())


def _prepare(plan: Plan, snakemake: Adapter) -> None:
    options = snakemake.options
    unfinished = [each for each in plan.sets if each.was_stale]
    if options.skipping == "--touch":  # it would also pass over tables that were never made
        unfinished += [each for each in plan.tables if not each.was_current]
    if options.skipping and unfinished:
        raise RiddlewalkError(
            f"{unfinished[0].files[0]} is not up to date, and {options.skipping} may keep Snakemake"
            f" from making it. Run again without {options.skipping}, also in any profile."
        )
    for scenario, figures in zip(plan.scenarios, plan.figures, strict=True):
        if options.may_draw and not figures.was_current:
            check_letters(scenario)
    plan.prepare(options.forces_batches)
    snakemake.judge_own_jobs_by_dates()
    if snakemake.is_dry_run:
        return
    date_back([*plan.computation.efforts, *plan.computation.batches, *outputs(plan.sets)])
    if options.deletes_outputs:
        for each in plan.sets:
            keep_edits(each)
        withdraw(plan.report)  # these two would describe files that are gone
        withdraw(plan.records)


def sources(given: Given) -> list[Source]:
    """Return the config beside the Snakefile, this folder's, the given files, and `key=value`.

    A recipe stands alone: whatever would come before it is not even opened.
    """
    found = [read_arguments(given.pairs)]
    for file in reversed(given.files):
        found.insert(0, read_config(Path(file)))
        if found[0].is_recipe:
            return found
    usual = dict.fromkeys(path.resolve() for path in (HOME / CONFIG, CONFIG) if path.is_file())
    return [*(read_source(path)._replace(is_own=True) for path in usual), *found]


def watched_files(config: Config) -> dict[Path, str]:
    """Return the checksum that each file had when it was first read, to notice a later edit."""
    files = {s.file: s.sha256 for s in config.top.sources if s.file and s.sha256}
    for point in (point for draft in config.drafts for point in draft.points):
        files = point.origins.found | files
    return files
