"""Write the report from every scenario's tables and figures."""

from pathlib import Path

from riddlewalk.pipeline.freshness import FileSet
from riddlewalk.pipeline.paths import FIGURES_MANIFEST
from riddlewalk.pipeline.publishing import publish
from riddlewalk.pipeline.specs import ReportSpec, SectionSpec
from riddlewalk.report import Picture, Section, render
from riddlewalk.runs import Look
from riddlewalk.store.records import read_record
from riddlewalk.store.results import read_results


def run(spec: ReportSpec) -> None:
    report = FileSet.from_spec(spec["writes"])
    sections = [_section(section, report.root) for section in spec["sections"]]
    page = render(sections, spec["versions"])
    folders = [Path(section["folder"]) for section in spec["sections"]]
    scenarios = [folder.relative_to(report.root).as_posix() for folder in folders]
    publish(report, {report.files[0]: page.encode()}, scenarios=scenarios)


def _section(spec: SectionSpec, root: Path) -> Section:
    folder = Path(spec["folder"])
    findings = read_record(folder / FIGURES_MANIFEST).get("findings", {})
    pictures = [
        Picture(path.name, path.read_bytes(), findings.get(path.stem, ""))
        for path in map(Path, spec["pictures"])
    ]
    return Section(
        name=folder.name,
        results=read_results(folder),
        look=Look(*spec["look"]),
        pictures=pictures,
        files=[Path(path).relative_to(root) for path in spec["files"]],
        notes=spec["notes"],
    )
