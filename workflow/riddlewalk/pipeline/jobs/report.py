"""Write the report from every scenario's tables and figures."""

from pathlib import Path

from riddlewalk.pipeline.publishing import publish
from riddlewalk.pipeline.specs import PublishSpec, ScenarioSpec
from riddlewalk.report import Picture, Section, render
from riddlewalk.runs import Look
from riddlewalk.store.records import read_record
from riddlewalk.store.results import read_results


def run(spec: PublishSpec) -> None:
    sections = [_section(each, spec.paths.root) for each in spec.scenarios.values()]
    page = render(sections, spec.versions)
    publish(spec.report, {spec.paths.report: page.encode()}, scenarios=list(spec.scenarios))


def _section(spec: ScenarioSpec, root: Path) -> Section:
    folder = spec.figures.manifest.parent
    findings = read_record(spec.figures.manifest).get("findings", {})
    return Section(
        name=folder.name,
        results=read_results(folder),
        look=Look(*(spec.look[key] for key in Look._fields)),
        pictures=[Picture(p.name, p.read_bytes(), findings.get(p.stem, "")) for p in spec.shown],
        files=[path.relative_to(root) for path in spec.linked],
        notes=spec.notes,
    )
