"""Bringing the database up to this version."""

from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from core import locks
from core.errors import Refused
from madis import __version__

# MADIS names its connections with its version, except 0.1.0, which gave no name.
OTHER_VERSIONS = """
SELECT FROM pg_stat_activity
WHERE datname = current_database() AND usename = current_user AND backend_type = 'client backend'
    AND application_name ~ '^$|^madis ' AND application_name <> current_setting('application_name')
"""


@transaction.atomic
def migrate() -> None:
    """In one transaction, so an upgrade that is cut short leaves the database as the earlier version had it."""
    from subjects.default_tree import follow_defaults

    locks.lock("migrating")  # two commands may reach a new database at once
    executor = MigrationExecutor(connection)
    applied = executor.loader.applied_migrations
    if set(applied) - known_migrations(executor.loader):
        raise Refused(
            f"a later MADIS has upgraded this database, so {__version__} can't use it; install that one again"
        )
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        follow_defaults()  # they change with no migration too
        return
    with connection.cursor() as cursor:
        if applied and cursor.execute(OTHER_VERSIONS).rowcount:
            raise Refused(
                "an earlier MADIS is still using this database, and would break if it were upgraded now. "
                "Stop its `madis up`, or every `madis web` and `madis worker`, and try again."
            )
        cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")  # a table with checks still pending can't be altered
    call_command("migrate", verbosity=0, skip_checks=True)


def known_migrations(loader: MigrationLoader) -> set[tuple[str, str]]:
    replaced = [key for migration in loader.disk_migrations.values() for key in migration.replaces]
    return {*loader.disk_migrations, *replaced}
