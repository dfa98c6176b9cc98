"""One start of Snakemake: read the settings, make the plan, and get ready for its jobs."""

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from riddlewalk.about import HOME
from riddlewalk.config.scenarios import Config
from riddlewalk.config.sources import Source, read_arguments, read_source
from riddlewalk.errors import RiddlewalkError, collected_notes
from riddlewalk.pipeline.command_line import Given, given_settings, typed_options
from riddlewalk.pipeline.freshness import date_back
from riddlewalk.pipeline.orders import OrderBook
from riddlewalk.pipeline.paths import CONFIG
from riddlewalk.pipeline.plan import Plan, outputs
from riddlewalk.pipeline.snakemake_adapter import Adapter
from riddlewalk.pipeline.terminal import Terminal
from riddlewalk.recipes.embedded import read_config
from riddlewalk.recipes.whole_run import run_recipe
from riddlewalk.store.records import checksum


def start(workflow: Any, config: Mapping[str, Any]) -> tuple[Plan, Terminal]:
    """Bad settings end the run here, with a message and before any job."""
    try:
        snakemake = Adapter(workflow)
        with collected_notes() as notes:
            settings = Config(_sources(snakemake, config))
        plan = Plan(
            settings.scenarios, snakemake.root, run_recipe(settings), watched_files(settings)
        )
        if snakemake.is_node:
            plan.book = OrderBook(snakemake.root, is_node=True)
        else:
            _prepare(plan, snakemake.is_dry_run)
    except (RiddlewalkError, OSError) as error:
        sys.exit(f"riddlewalk: {error}")
    return plan, Terminal(snakemake, plan, notes)


def _sources(snakemake: Adapter, config: Mapping[str, Any]) -> list[Source]:
    if snakemake.is_module:  # the host's --config and files are its own
        return [Source(config, is_own=True)]
    if snakemake.is_node:  # a cluster node needs only its order
        return [Source({"games": []})]
    return sources(given_settings(snakemake.kept, snakemake.has_moved))


def _prepare(plan: Plan, is_dry_run: bool) -> None:
    skipping, forces_batches = typed_options(sys.argv[1:])
    if skipping and (stale := [each for each in plan.sets if each.was_stale]):
        raise RiddlewalkError(
            f"{stale[0].files[0]} is not up to date, and {skipping} may keep Snakemake from making"
            f" it again. Run the same command without {skipping}."
        )
    plan.prepare(forces_batches)
    if not is_dry_run:
        date_back([*plan.computation.efforts, *plan.computation.batches, *outputs(plan.sets)])


def sources(given: Given) -> list[Source]:
    """The config beside the Snakefile, this folder's, the given files, and then `key=value`.

    A recipe stands alone: whatever would come before it is not even opened.
    """
    found = [read_arguments(given.pairs)]
    for file in reversed(given.files):
        found.insert(0, read_config(Path(file)))
        if found[0].is_recipe:
            return found
    usual = dict.fromkeys(path.resolve() for path in (HOME / CONFIG, CONFIG) if path.is_file())
    return [*(read_source(path)._replace(is_own=True) for path in usual), *found]


def watched_files(config: Config) -> dict[str, str | None]:
    """The checksum of every file that was read, by which a run notices an edit."""
    files = [source.file for source in config.top.sources if source.file]
    files += [path for draft in config.drafts for p in draft.points for path in p.origins.found]
    return {str(path): checksum(path) for path in dict.fromkeys(files)}
