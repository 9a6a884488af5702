import pytest

from tests.console.world import make_world


@pytest.fixture
def world(db):
    return make_world()
