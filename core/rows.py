"""Naming and writing many rows at once."""

from collections.abc import Iterable, Sequence

from django.db import connection
from django.db.models import Field, Model
from django.db.models.expressions import RawSQL


def id_list(ids: Sequence[int]) -> RawSQL:
    """For `pk__in`, as one value: Django prepares a plain list member by member, which is slow for thousands."""
    return RawSQL("SELECT unnest(%s::bigint[])", [f"{{{','.join(map(str, ids))}}}"])


def text_list(texts: Iterable[str]) -> RawSQL:
    """The same for texts."""
    return RawSQL("SELECT unnest(%s::text[])", [list(texts)])


def update_rows(rows: Sequence[Model], names: Sequence[str]) -> None:
    """Like `bulk_update`, which takes a millisecond a row just to build its CASE expressions."""
    if not rows:
        return
    meta, quote = rows[0]._meta, connection.ops.quote_name
    fields = [field for field in map(meta.get_field, names) if isinstance(field, Field)]
    assignments = ", ".join(f"{quote(str(field.column))} = %s" for field in fields)
    values = [
        [*(field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields), row.pk] for row in rows
    ]
    with connection.cursor() as cursor:
        cursor.executemany(
            f"UPDATE {quote(meta.db_table)} SET {assignments} WHERE {quote(str(meta.pk.column))} = %s", values
        )
