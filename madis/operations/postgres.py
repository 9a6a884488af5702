"""PostgreSQL's own dump and restore programs, aimed at this installation's database."""

import os
import subprocess

from django.db import connection
from psycopg.conninfo import make_conninfo

from core.errors import Unavailable
from madis.embedded.programs import installed_programs

CONNECTION_KEYS = {"host", "port", "user", "dbname", "sslmode", "sslrootcert", "sslcert", "sslkey"}


def run_tool(name: str, *arguments: str) -> None:
    parameters = connection.get_connection_params()
    address = make_conninfo(**{key: value for key, value in parameters.items() if key in CONNECTION_KEYS})
    # In the environment, since any user can read a command line.
    environment = os.environ | {"PGPASSWORD": parameters.get("password") or ""}
    command = [str(installed_programs() / name), f"--dbname={address}", "--no-password", *arguments]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    if done.returncode:
        raise Unavailable(f"{name} failed: {done.stderr.strip()}")
