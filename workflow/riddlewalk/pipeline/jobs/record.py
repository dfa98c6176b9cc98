"""Write a run's records, config.yaml and datapackage.json, once its tables are there."""

from riddlewalk.pipeline.publishing import publish
from riddlewalk.pipeline.specs import PublishSpec
from riddlewalk.store.atomic import write_text
from riddlewalk.store.datapackage import package
from riddlewalk.store.records import read_record

GIT_ATTRIBUTES = "# Other line ends would break the checksums in datapackage.json.\n* -text\n"


def run(spec: PublishSpec) -> None:
    paths = spec.paths
    manifests = [read_record(each.tables.manifest) for each in spec.scenarios.values()]
    resources = [resource for manifest in manifests for resource in manifest.get("resources", [])]
    texts = {paths.recipe: spec.recipe, paths.datapackage: package(resources, spec.versions)}
    publish(spec.records, {path: text.encode() for path, text in texts.items()})
    if not (attributes := paths.root / ".gitattributes").exists():
        write_text(attributes, GIT_ATTRIBUTES)
