"""Steering PostgreSQL's planner where its estimates are known to be wrong."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection, transaction
from django.db.models import Lookup


@contextmanager
def in_index_order(**settings: object) -> Iterator[None]:
    """Queries in the block read an ordered index until they have enough, rather than sort all that match.

    `__` in the name of a further setting stands for a dot.
    """
    settings = {"enable_sort": "off"} | {name.replace("__", "."): value for name, value in settings.items()}
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("; ".join(f"SET LOCAL {name} = %s" for name in settings), list(map(str, settings.values())))
        yield
        transaction.set_rollback(True)  # which undoes the settings, within an outer transaction too


class AnyOf(Lookup):
    """`value = ANY(array)`. Unlike `IN`, it works out a subquery first and then looks each member up."""

    prepare_rhs = False

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        value, value_parameters = self.process_lhs(compiler, connection)
        array, array_parameters = self.process_rhs(compiler, connection)
        return f"{value} = ANY({array})", (*value_parameters, *array_parameters)
