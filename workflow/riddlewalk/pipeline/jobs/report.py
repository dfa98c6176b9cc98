"""Write the report from every scenario's tables and figures."""

from pathlib import Path

from riddlewalk.pipeline.freshness import publishing
from riddlewalk.pipeline.orders import ReportOrder, SectionOrder
from riddlewalk.pipeline.paths import FIGURES_STAMP
from riddlewalk.report import Picture, Section, render
from riddlewalk.runs import Look
from riddlewalk.store.atomic import write_text
from riddlewalk.store.records import read_record
from riddlewalk.store.results import read_results


def run(order: ReportOrder) -> None:
    (page,) = map(Path, order["replacing"]["files"])
    sections = [_section(section, page.parent) for section in order["sections"]]
    with publishing(order["replacing"]):
        write_text(page, render(sections, order["versions"]))


def _section(order: SectionOrder, root: Path) -> Section:
    folder = Path(order["folder"])
    findings = read_record(folder / FIGURES_STAMP).get("findings", {})
    pictures = [
        Picture(path.name, path.read_bytes(), findings.get(path.stem, ""))
        for path in map(Path, order["pictures"])
    ]
    return Section(
        name=folder.name,
        results=read_results(folder),
        look=Look(*order["look"]),
        pictures=pictures,
        files=[Path(path).relative_to(root) for path in order["files"]],
        notes=order["notes"],
    )
