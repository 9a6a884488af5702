import psycopg
import pytest
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from core.errors import Refused
from madis.upgrading import migrate


def test_a_database_of_a_later_version_is_refused(db):
    MigrationRecorder(connection).record_applied("media", "9999_from_the_future")
    with pytest.raises(Refused, match="a later MADIS"):
        migrate()


@pytest.mark.parametrize("name", ["", "madis 0.1.9"])
def test_nothing_is_upgraded_under_an_earlier_version_that_still_runs(db, name):
    MigrationRecorder.Migration.objects.filter(app="sessions").delete()
    address = {key: value for key, value in connection.get_connection_params().items() if isinstance(value, str | int)}
    with psycopg.connect(**address | {"application_name": name}), pytest.raises(Refused, match="Stop its `madis up`"):
        migrate()
