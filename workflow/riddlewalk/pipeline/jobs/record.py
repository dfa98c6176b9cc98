"""Write a run's records, config.yaml and datapackage.json, once its tables are there."""

from pathlib import Path

from riddlewalk.pipeline.freshness import FileSet
from riddlewalk.pipeline.paths import Paths
from riddlewalk.pipeline.publishing import publish
from riddlewalk.pipeline.specs import RecordsSpec
from riddlewalk.store.atomic import write_text
from riddlewalk.store.datapackage import package
from riddlewalk.store.records import read_record

GIT_ATTRIBUTES = "# Other line ends would break the checksums in datapackage.json.\n* -text\n"


def run(spec: RecordsSpec) -> None:
    records = FileSet.from_spec(spec["writes"])
    paths = Paths(records.root)
    manifests = [read_record(Path(manifest)) for manifest in spec["tables"]]
    resources = [resource for manifest in manifests for resource in manifest.get("resources", [])]
    texts = {paths.recipe: spec["recipe"], paths.datapackage: package(resources, spec["versions"])}
    publish(records, {path: text.encode() for path, text in texts.items()})
    if not (attributes := records.root / ".gitattributes").exists():
        write_text(attributes, GIT_ATTRIBUTES)
