"""The last job of a run: check that all of it is current, and then record how it was made."""

from pathlib import Path

from riddlewalk.errors import RiddlewalkError
from riddlewalk.pipeline.freshness import is_current
from riddlewalk.pipeline.orders import FinishOrder
from riddlewalk.pipeline.paths import Paths
from riddlewalk.store.atomic import abandoned, has_text, write_if_changed
from riddlewalk.store.datapackage import package
from riddlewalk.store.records import checksum, read_record

GIT_ATTRIBUTES = "# Other line ends would break the checksums in datapackage.json.\n* -text\n"


def run(order: FinishOrder, ticket: str) -> None:
    for file, before in order["watched"].items():
        # The run may have been given results/config.yaml, and another target has rewritten it.
        if checksum(Path(file)) != before and not has_text(Path(file), order["recipe"]):
            raise RiddlewalkError(
                f"{file} changed during the run. The results are those of the settings at its"
                " start. Run the same command again."
            )
    for files in order["sets"]:
        if not is_current(files):
            raise RiddlewalkError(
                f"{files['files'][0]} or a file beside it is not up to date: something changed it"
                " during the run, or kept its job from running. Run the same command again."
            )
    # Snakemake deletes a job's outputs before it starts, and a run may have read its settings
    # from results/config.yaml. So these two are not declared as outputs.
    for path, text in records(order).items():
        write_if_changed(path, text)
    if not (attributes := Path(order["root"], ".gitattributes")).exists():
        write_if_changed(attributes, GIT_ATTRIBUTES)
    for path in abandoned(Path(order["root"])):
        path.unlink(missing_ok=True)
    write_if_changed(Path(ticket), "")


def records(order: FinishOrder) -> dict[Path, str]:
    paths = Paths(Path(order["root"]))
    stamps = [read_record(Path(files["stamp"])) for files in order["sets"]]
    resources = [resource for stamp in stamps for resource in stamp.get("resources", [])]
    return {paths.datapackage: package(resources, order["versions"]), paths.recipe: order["recipe"]}
