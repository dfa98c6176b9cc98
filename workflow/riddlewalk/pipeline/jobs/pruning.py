"""Find what riddlewalk wrote and a plan does not use. In doubt, a file is the user's."""

import re
from collections.abc import Iterator
from pathlib import Path

from riddlewalk.games import NAMES, game_class
from riddlewalk.pipeline.orders import PruneOrder
from riddlewalk.pipeline.paths import (
    FIGURES_STAMP,
    TABLES_STAMP,
    old_stamps,
    possible_figures,
    table_files,
)
from riddlewalk.pipeline.plan import Plan
from riddlewalk.store.atomic import abandoned
from riddlewalk.store.records import intact_files, read_record

KEY, GAME = "[0-9a-f]{16}", f"({'|'.join(NAMES)})"
KEYED = rf"(shards/{GAME}/{KEY}/\d+-\d+|solved/{GAME}/{KEY}/(whole|\d+-of-\d+)|batches/{KEY})"
OWN = re.compile(
    rf"{KEYED}\.(parquet|json)|logs/({KEYED}|{GAME}/[^/]+/(tables|figures))\.log"
    rf"|history/{KEY}\.yaml"
    # From release 1.0:
    rf"|searches/{KEY}\.json|logs/(search_board/{KEY}|simulate_shard/{GAME}/{KEY}/\d+-\d+"
    rf"|(merge_tables|draw_figures)/{GAME}/[^/]+|write_report)\.log"
)


def order(plan: Plan) -> PruneOrder:
    return PruneOrder(code={}, root=str(plan.paths.root), files=list(map(str, _unused(plan))))


def _unused(plan: Plan) -> list[Path]:
    root, work = plan.paths.root, plan.computation
    used = {*work.efforts, *work.batches, *(each.stamp for each in plan.sets)}
    used |= set(map(plan.paths.log, used))
    found = [path for path in root.rglob("*") if OWN.fullmatch(path.relative_to(root).as_posix())]
    folders = set(map(plan.paths.folder, plan.scenarios))
    for game in NAMES:
        for folder in set(root.glob(f"{game}/*/")) - folders:
            found += _published(folder, game)
    return sorted({*found, *abandoned(root)} - used)


def _published(folder: Path, game: str) -> Iterator[Path]:
    """A copied or renamed folder, and a file that has been edited, are the user's."""
    for stamp in (folder / TABLES_STAMP, folder / FIGURES_STAMP):
        if read_record(stamp).get("name") == f"{game}/{folder.name}":
            yield from (stamp, *intact_files(stamp))
    # Release 1.0 had no checksums. It kept a log by name, and stamped files as it wrote them.
    if not (folder.parents[1] / f"logs/merge_tables/{game}/{folder.name}.log").exists():
        return
    for kind, files in (("tables", table_files), ("figures", possible_figures)):
        for stamp in old_stamps(folder, kind):
            latest = stamp.stat().st_mtime + 2
            known = filter(Path.is_file, files(folder, game_class(game)))
            yield from (stamp, *(path for path in known if path.stat().st_mtime <= latest))
