"""The last job of a run, which fails unless all that was asked for is current and sound."""

from collections.abc import Iterable

from riddlewalk.errors import RiddlewalkError
from riddlewalk.pipeline.command_line import is_verifying
from riddlewalk.pipeline.freshness import FileSet
from riddlewalk.pipeline.specs import PublishSpec
from riddlewalk.store.atomic import abandoned, has_bytes, write_text
from riddlewalk.store.records import checksum, read_record
from riddlewalk.wording import listed

DISAGREEMENT = "the simulation disagrees with the exact answer"


def run(spec: PublishSpec, target: str) -> None:
    """Check the files of `all`, `tables` or `figures`, and write that target's done flag."""
    sets = spec.targets[target]
    for file, before in spec.watched.items():
        # The run may have been started from results/config.yaml, which it has written anew.
        if checksum(file) != before and not has_bytes(file, spec.recipe.encode()):
            raise RiddlewalkError(
                f"{file} changed during the run. The results are those of the settings at its"
                " start. Run the same command again."
            )
    for files in sets:
        if not files.is_current():
            raise RiddlewalkError(
                f"{files.files[0]} or a file beside it is not up to date: something changed it"
                " during the run, or kept its job from running. Run the same command again."
            )
    for path in abandoned(spec.paths.root):
        path.unlink(missing_ok=True)
    if problem := disagreement(sets):
        raise RiddlewalkError(problem)
    write_text(spec.paths.done_flag(target), "")


def disagreement(sets: Iterable[FileSet]) -> str:
    """Return a message that names the tables whose simulation and exact answer disagree, if any.

    The run that `--verify` starts has none, since it has only to make the same tables again.
    """
    names = [files.name for files in sets if read_record(files.manifest).get("disagrees")]
    if not names or is_verifying():
        return ""
    return f"{DISAGREEMENT} in {listed(names)}. The files were written, but do not publish them."
