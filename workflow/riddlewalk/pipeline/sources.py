"""The places that a run takes its settings from."""

from pathlib import Path

from riddlewalk.about import HOME
from riddlewalk.config.scenarios import Config
from riddlewalk.config.sources import Source, read_arguments, read_source
from riddlewalk.pipeline.command_line import Given
from riddlewalk.pipeline.paths import CONFIG
from riddlewalk.recipes.embedded import read_config
from riddlewalk.store.records import checksum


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
    return [*map(read_source, usual), *found]


def watched_files(config: Config) -> dict[str, str | None]:
    """The checksum of every file that was read, by which a run notices an edit."""
    files = [source.file for source in config.top.sources if source.file]
    files += [path for draft in config.drafts for p in draft.points for path in p.origins.found]
    return {str(path): checksum(path) for path in dict.fromkeys(files)}
