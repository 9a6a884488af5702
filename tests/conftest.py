import shutil

import pytest
from django.conf import settings
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from core.jobs.claiming import claim
from core.jobs.running import run, run_next
from madis.embedded.stack import Stack
from tests.factories import make_incident
from tests.installation import Installation

hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=50, database=None, suppress_health_check=list(HealthCheck)
)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    """pytest-django's hook before it creates the test database: start the real PostgreSQL and Valkey."""
    try:
        with Stack(migrate=False) as stack:
            stack.start_broker()
            yield
    finally:
        shutil.rmtree(settings.HOME.root, ignore_errors=True)


@pytest.fixture
def incident(db):
    return make_incident()


@pytest.fixture
def analyse(db):
    """Runs every waiting job in this process. Errors are raised, unless `failing` hands them to the job queue."""

    def analyse(*, failing=False):
        if failing:
            while run_next():
                pass
        else:
            while batch := claim(token=0):
                run(batch)

    return analyse


@pytest.fixture(scope="session")
def installation():
    """One running `madis up` for the whole session. Each test uses incidents and users of its own."""
    with Installation() as running:
        yield running.up()
