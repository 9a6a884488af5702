"""Commands are run in folders of other people's files, and some of those may be Python."""

import os
import pkgutil
import subprocess
import sys

import pytest

from tests.installation import Installation

AS_A_WORKER_STARTS = """
import django
django.setup()
from madis.celery import app
app.loader.import_default_modules()
import mailbox
"""


@pytest.fixture
def scripts(tmp_path):
    """A folder with a script named after every module. Each would leave a mark."""
    for name in {module.name for module in pkgutil.iter_modules()} | sys.stdlib_module_names:
        (tmp_path / f"{name}.py").write_text("open(__file__ + '.ran', 'w').close()")
    return tmp_path


def test_loading_celery_runs_none_of_them(scripts):
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "madis.settings", "MADIS_HOME": str(scripts / "home")}
    subprocess.run([sys.executable, "-P", "-c", AS_A_WORKER_STARTS], cwd=scripts, env=environment, check=True)
    assert not list(scripts.glob("*.ran"))


@pytest.mark.slow
def test_an_import_runs_none_of_them(scripts, empty_home):
    (scripts / "messages.csv").write_text("text\nThe underpass is flooded\n")
    with Installation(empty_home, PYTHONSAFEPATH="1") as home:  # as the `madis` script, unlike `python -m`
        home.working_folder = scripts
        home.run("import", "messages.csv", "--incident", "storm")
        assert len(home.export("items", "storm")) == 1
    assert not list(scripts.glob("*.ran"))
