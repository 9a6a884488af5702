import subprocess
import sys

import pytest

from tests.api.test_real_server import KATRINA, NEW_ORLEANS, member, rows
from tests.factories import make_photo
from tests.installation import Installation, wait_for

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


@pytest.mark.slow
def test_schemathesis_finds_no_server_error_and_no_departure_from_the_schema(tmp_path):
    with Installation() as home:
        admin = member(home.up(), "tester", "admin", "storm")
        admin.post(f"{home.url}/api/v1/incidents/", json={"slug": "storm", "area": ["US-LA"]}).raise_for_status()
        admin.post("reports/", json={"text": f"{KATRINA}\nAt least 12 people have died."}).raise_for_status()
        for number in range(1, 5):
            fields = {"lat": NEW_ORLEANS[0], "lon": NEW_ORLEANS[1], "taken_at": "2005-08-30T12:00", "urgent": True}
            admin.post("items/", data=fields | {"ref": number}, files={"file": make_photo(number)})
            admin.post("corrections/", json={"items": [number], "subjects": ["flooding"]})
        wait_for(lambda: rows(admin, "reports/1/photos/"), seconds=300)

        def fuzz(*choice):
            (tmp_path / "schemathesis.toml").write_text('[parameters]\n"path.slug" = "storm"\n"path.id" = 1\n')
            command = [sys.executable, "-m", "schemathesis.cli", "run", f"{home.url}/api/v1/schema/", *choice]
            command += ["--header", f"Authorization: {admin.headers['Authorization']}", "--checks", CHECKS]
            command += ["--exclude-operation-id", "patch_upload"]  # it can't write tus's media type
            command += ["--exclude-operation-id", "post_member_password"]  # it would revoke the tester's own token
            command += ["--max-examples", "10", "--seed", "1", "--phases", "fuzzing"]
            return subprocess.run([*command, "--suppress-health-check", "all"], cwd=tmp_path).returncode

        # These hide the items and revoke the token, after which every answer would be a 404 or a 401.
        last = "post_flags|delete_.*"
        assert [fuzz(f"--{side}-operation-id-regex", f"^({last})$") for side in ("exclude", "include")] == [0, 0]
