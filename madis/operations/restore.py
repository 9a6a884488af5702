"""Restoring a backup into an empty home. Nothing changes until the whole backup has been checked."""

import hashlib
import json
import tempfile
import zipfile
from pathlib import Path
from typing import Any

from django.db import connection
from django.db.migrations.loader import MigrationLoader

from core import files
from core.errors import Refused
from madis.operations.backup import DATABASE, FILES, FORMAT, MANIFEST
from madis.operations.postgres import run_tool
from madis.upgrading import known_migrations

# Rows in these mean that somebody has used the installation.
TABLES_IN_USE = ["auth_user", "incidents_incident"]


def check_backup(path: Path) -> dict[str, Any]:
    """The manifest of a backup that is whole and that this version can read. It needs no database."""
    try:
        with zipfile.ZipFile(path) as archive:
            manifest = json.loads(archive.read(MANIFEST))
            known = {".".join(key) for key in known_migrations(MigrationLoader(None))}
            if manifest["format"] > FORMAT or not known.issuperset(manifest["migrations"]):
                raise Refused(f"{path} was made by a later MADIS ({manifest['madis']}); upgrade, then restore it")
            for name in {DATABASE, *manifest["sha256"]}:
                with archive.open(name) as member:
                    if hashlib.file_digest(member, "sha256").hexdigest() != manifest["sha256"][name]:  # type: ignore[call-overload]
                        raise ValueError(f"{name} has changed")
    except (zipfile.BadZipFile, KeyError, ValueError, TypeError, EOFError, OSError, NotImplementedError) as error:
        raise Refused(f"{path} is cut short, damaged or not a MADIS backup ({error}). Nothing was changed.") from error
    return manifest


def restore_backup(path: Path, manifest: dict[str, Any]) -> None:
    """Files first and the database last, in one transaction, so an interrupted restore can simply be run again."""
    _require_unused()
    with zipfile.ZipFile(path) as archive, tempfile.TemporaryDirectory() as scratch, files.storage_outages():
        for name in manifest["sha256"]:
            if name.startswith(FILES):
                with archive.open(name) as member:
                    files.save(name.removeprefix(FILES), member)
        dump = archive.extract(DATABASE, scratch)
        with connection.cursor() as cursor:
            cursor.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
        run_tool("pg_restore", "--single-transaction", "--no-owner", "--no-privileges", "--no-comments", dump)
    connection.close()
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")


def _require_unused() -> None:
    tables = set(connection.introspection.table_names())
    applied = [*connection.introspection.django_table_names(), "django_migrations"]
    with connection.cursor() as cursor:
        for table in tables.intersection(TABLES_IN_USE):
            cursor.execute(f"SELECT 1 FROM {table} LIMIT 1")
            if cursor.fetchone():
                raise Refused("this installation already has users or incidents; restore into an empty MADIS_HOME")
    if strangers := tables.difference(applied):
        raise Refused(f"the database holds tables that aren't MADIS's, such as {min(strangers)}; use an empty one")
