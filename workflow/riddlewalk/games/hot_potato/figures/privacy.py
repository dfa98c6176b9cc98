"""A class without the text from its files that a figure does not show."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from riddlewalk.game import Table
from riddlewalk.games.hot_potato.classroom import Classroom


def without_private_text(
    classroom: Classroom, tables: Mapping[str, Table], shown: Collection[str]
) -> tuple[Classroom, Mapping[str, Table]]:
    bare = {name: table.copy() for name, table in tables.items()}
    for table in bare.values():
        for column, nothing in (("name", None), ("answer", "")):
            if column in table.dtype.names:
                table[column] = nothing
    return replace(classroom, names=()), bare
