import pytest

from tests.api.clients import client_for
from tests.factories import make_user
from tests.madis.external import KEYS, _seaweed


@pytest.fixture
def responder(incident):
    return client_for(make_user(incident), incident)


@pytest.fixture
def manager(incident):
    return client_for(make_user(incident, "manager"), incident)


@pytest.fixture(scope="session")
def s3_server(tmp_path_factory):
    with _seaweed(tmp_path_factory.mktemp("s3") / "store") as url:
        yield url


@pytest.fixture(params=["disk", pytest.param("s3", marks=pytest.mark.slow)])
def storage(request, settings):
    if request.param == "s3":
        keys = {"access_key": KEYS["AWS_ACCESS_KEY_ID"], "secret_key": KEYS["AWS_SECRET_ACCESS_KEY"]}
        options = {"bucket_name": "madis", "endpoint_url": request.getfixturevalue("s3_server"), **keys}
        s3 = {"BACKEND": "storages.backends.s3.S3Storage", "OPTIONS": options | {"region_name": "us-east-1"}}
        settings.STORAGES = settings.STORAGES | {"default": s3}
