import socket
import time
from collections.abc import Callable
from contextlib import suppress
from http.client import HTTPConnection, HTTPException
from typing import TYPE_CHECKING

import click

from core.errors import Unavailable
from madis.cli.common import stack

if TYPE_CHECKING:
    from madis.embedded.stack import Stack


@click.command()
def setup() -> None:
    """Download the programs and models now. MADIS needs no network afterwards."""
    from madis.provisioning import provision

    provision()
    click.echo("Ready. MADIS now works with no network.")


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True)
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
def up(port: int, host: str) -> None:
    """Start the database, broker, workers and web server. Ctrl-C stops them."""
    serve(host, port)


def serve(host: str, port: int, before_serving: Callable[["Stack"], None] = lambda running: None) -> None:
    from madis.provisioning import provision

    with suppress(KeyboardInterrupt), stack() as running:
        _require_free(host, port)
        provision()
        running.start_workers()
        before_serving(running)
        password = _create_first_admin()
        running.start_web(host, port).wait_until(lambda: _is_healthy(host, port))
        click.echo(f"MADIS is running at http://{host}:{port}/")
        if password:
            click.echo(f"Sign in as admin with the password {password} (shown only this once).")
        click.echo("Press Ctrl-C to stop.")
        while True:
            time.sleep(1)
            running.revive()


def _create_first_admin() -> str | None:
    from django.contrib.auth.models import User
    from django.db.models import Q

    from incidents.services import create_user

    if User.objects.filter(Q(is_superuser=True) | Q(username="admin")).exists():
        return None
    return create_user("admin", is_admin=True)[1]


def _require_free(host: str, port: int, patience: float = 5) -> None:
    """granian shares a port silently, so a second server would take half of the requests."""
    deadline = time.monotonic() + patience  # the server of a killed `madis up` takes a moment to stop
    while True:
        try:
            socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
            return
        except OSError as error:
            if time.monotonic() > deadline:
                raise Unavailable(f"Can't listen on {host} port {port}: {error.strerror}.") from error
            time.sleep(0.2)


def _is_healthy(host: str, port: int) -> bool:
    client = HTTPConnection(host, port, timeout=5)
    try:
        client.request("GET", "/healthz", headers={"Host": "localhost"})
        return client.getresponse().status == 200
    except (OSError, HTTPException):
        return False
    finally:
        client.close()
