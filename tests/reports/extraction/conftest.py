from functools import partial

import pytest

from tests.reports.documents import extracted


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    """Extracts content as a file with the given name."""
    return partial(extracted, tmp_path_factory.mktemp("reports"))
