"""Triggers that run once for each statement that writes to a table, however the write is made."""

from typing import Any

import pgtrigger

# A plan is kept for as long as the connection, so it must not be one that suits only an empty table.
BEFORE = [("seqscan", "text := current_setting('enable_seqscan')"), ("jit", "text := current_setting('jit')")]
BODY = """
PERFORM set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true);
{}
PERFORM set_config('enable_seqscan', seqscan, true), set_config('jit', jit, true);
RETURN NULL;
"""


def after_writes(model: Any, name: str, *, insert: str, update: str, delete: str) -> None:
    """Each is SQL that finds the rows as they are now in `added`, and as they were in `removed`."""
    for operation, tables, statements in [
        (pgtrigger.Insert, {"new": "added"}, insert),
        (pgtrigger.Update, {"new": "added", "old": "removed"}, update),
        (pgtrigger.Delete, {"old": "removed"}, delete),
    ]:
        pgtrigger.Trigger(
            name=f"{name}_{operation}".lower(),
            level=pgtrigger.Statement,
            when=pgtrigger.After,
            operation=operation,
            referencing=pgtrigger.Referencing(**tables),
            declare=BEFORE,
            func=" ".join(BODY.format(statements).split()),
        ).register(model)
