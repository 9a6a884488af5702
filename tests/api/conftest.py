import pytest

from tests.api.clients import client_for
from tests.factories import make_user


@pytest.fixture
def responder(incident):
    return client_for(make_user(incident), incident)


@pytest.fixture
def manager(incident):
    return client_for(make_user(incident, "manager"), incident)
