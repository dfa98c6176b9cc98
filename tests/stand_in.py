"""`--verify` in this process, with results that were made earlier in place of its new run."""

import io
from contextlib import contextmanager, redirect_stdout
from functools import cache
from pathlib import Path
from unittest.mock import patch

import riddlewalk.verify
from riddlewalk.digests import digest
from riddlewalk.store.parquet import read_metadata
from riddlewalk.verify.redrawn import Redrawn

_redrawn = cache(Redrawn)


def verified(path, *arguments, new_run):
    """Return whether the exit status is 0, and what was printed."""
    status, said = checked(path, *arguments, new_run=new_run)
    return status == 0, said


def checked(path, *arguments, new_run):
    """Return the exit status and what was printed. Each new figure is drawn only once."""
    summaries = Path(new_run).rglob("*/*/tables/summary.parquet")
    folders = {digest(read_metadata(each)["points"]): each.parents[1] for each in summaries}

    @contextmanager
    def remade(*_):
        yield folders

    def redrawn(folder):
        return _redrawn(folder) if folder in folders.values() else Redrawn(folder)

    with (
        patch("riddlewalk.verify.remade", remade),
        patch("riddlewalk.verify.tables.Redrawn", redrawn),
        redirect_stdout(io.StringIO()) as said,
    ):
        return riddlewalk.verify.verify(Path(path), arguments), said.getvalue()
