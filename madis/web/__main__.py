"""`python -m madis.web HOST PORT [CERTIFICATE]`"""

import asyncio
import logging
import os
import resource
import socket
import ssl
import sys
from functools import partial

import uvicorn
from django.conf import settings
from django.core.signals import request_started

from core import limits
from madis.web.connections import Connection
from madis.web.database import trust_quiet_connection
from madis.web.gateway import Gateway

STOP_SECONDS = 2
BACKLOG = 2048
FILES_FOR_A_CONNECTION = 4  # its socket and a body or download, with room for handshakes and everything else


class Server(uvicorn.Server):
    """Listens by itself, since uvicorn has no setting for TLS's deadlines."""

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets=[])
        host, port = self.config.host, self.config.port
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, reuse_port=True, dualstack_ipv6=host == "::")
        connection = partial(Connection, self.config, self.server_state, settings.SILENCE_SECONDS, _most_connections())
        tls: dict = {}
        if self.config.ssl:
            self.config.ssl.minimum_version = ssl.TLSVersion.TLSv1_2
            # Closing includes sending the end of a slow download. `Connection` ends one that stalls.
            tls = {"ssl_handshake_timeout": settings.SILENCE_SECONDS, "ssl_shutdown_timeout": 24 * 3600}
        loop = asyncio.get_running_loop()
        self.servers = [
            await loop.create_server(connection, sock=listener, backlog=BACKLOG, ssl=self.config.ssl, **tls)
        ]


def _most_connections() -> int:
    """Asks for enough open files first, as a process usually starts with 1,024 or fewer."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = FILES_FOR_A_CONNECTION * limits.CONNECTIONS
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, allowed), hard))
    return allowed // FILES_FOR_A_CONNECTION


def serve(host: str, port: str, certificate: str | None = None) -> None:
    from madis.wsgi import application

    request_started.connect(trust_quiet_connection)
    config = uvicorn.Config(
        Gateway(application, settings.HOME.root),
        host=host,
        port=int(port),
        ssl_certfile=certificate,
        loop="uvloop",
        ws="none",
        lifespan="off",
        proxy_headers=False,  # the settings decide whether a proxy is believed
        server_header=False,
        access_log=False,
        log_config=None,
        timeout_graceful_shutdown=STOP_SECONDS,
    )
    Server(config).run()
    logging.shutdown()
    os._exit(0)  # without waiting for a thread's long request, which its client sends again


if __name__ == "__main__":
    serve(*sys.argv[1:])
