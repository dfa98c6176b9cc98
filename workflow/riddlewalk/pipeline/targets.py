"""`all`, `tables` and `figures`. Each waits for a ticket, which the job `finish` writes.

That job fails unless every file of the target is current. So exit status 0 rests on Snakemake
having made an input, and on no hook or log message.
"""

from collections.abc import Mapping
from pathlib import Path

from riddlewalk.digests import digest
from riddlewalk.pipeline import stages
from riddlewalk.pipeline.jobs.finish import records
from riddlewalk.pipeline.orders import FinishOrder
from riddlewalk.pipeline.paths import TICKETS
from riddlewalk.pipeline.plan import Plan, outputs, versions
from riddlewalk.store.atomic import has_text, write_if_changed


class Targets:
    def __init__(self, plan: Plan, recipe: str, watched: Mapping[str, str | None]) -> None:
        self.plan, self.recipe, self.watched = plan, recipe, watched
        figures = [*plan.tables, *plan.figures]
        self.sets = {"all": plan.sets, "tables": plan.tables, "figures": figures}
        self._folder = TICKETS / digest(str(plan.paths.root))

    def ticket(self, target: str) -> Path:
        return self._folder / target

    def files(self, target: str) -> list[Path]:
        return outputs(self.sets[target])

    def inputs(self, target: str) -> list[Path]:
        """Of the target's own rule, which an importing workflow may take for one of its own."""
        files = outputs(self.plan.figures) if target == "figures" else self.files(target)
        return [*files, self.ticket(target)]

    def prepare(self) -> None:
        """A ticket is there if its job would have nothing to do, and otherwise it is removed."""
        is_recorded = all(each.was_current for each in self.plan.tables) and all(
            has_text(path, text) for path, text in records(self._order("tables")).items()
        )
        for target, sets in self.sets.items():
            if is_recorded and all(each.was_current for each in sets):
                write_if_changed(self.ticket(target), "")
            else:
                self.ticket(target).unlink(missing_ok=True)

    def order_file(self, target: str) -> Path:
        return self.plan.book.write(self._order(target))

    def _order(self, target: str) -> FinishOrder:
        names = {"tables": ["tabulate"], "figures": ["tabulate", "draw"]}.get(target, stages.NAMES)
        return FinishOrder(
            code=stages.codes(names, {scenario.game.name for scenario in self.plan.scenarios}),
            root=str(self.plan.paths.root),
            sets=[each.replacing() for each in self.sets[target]],
            watched=dict(self.watched),
            recipe=self.recipe,
            versions=versions(),
        )
