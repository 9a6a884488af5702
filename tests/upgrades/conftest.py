import pytest

from tests.installation import Installation
from tests.upgrades.release import Release
from tests.upgrades.rows import read_rows
from tests.upgrades.upgraded import BACKUP, Upgraded, use_and_kill


@pytest.fixture(scope="module")
def restored():
    with Installation() as installation:
        installation.run("restore", BACKUP)
        jobs = read_rows(installation)["rows"]["jobs"]
        upgraded = Upgraded(installation)
        upgraded.jobs_at_first = jobs
        yield upgraded


@pytest.fixture(scope="module")
def reopened(tmp_path_factory):
    with Release(tmp_path_factory.mktemp("release")) as release:
        left = use_and_kill(release)
        with Installation(MADIS_HOME=str(release.home)) as installation:
            upgraded = Upgraded(installation)
            upgraded.left_in_the_home = left
            yield upgraded


@pytest.fixture(scope="module", params=["restored", pytest.param("reopened", marks=pytest.mark.slow)])
def today(request):
    return request.getfixturevalue(request.param)
