"""One client's connection, which is ended once the client has been silent for too long.

A phone that leaves coverage closes nothing. The deadline counts only while the server waits for the client, and starts
again with every byte that moves, so a slow transfer and a slow answer both finish.
"""

import asyncio
import fcntl
import socket
import struct
import sys
import termios
from contextlib import suppress
from typing import Any

import httptools
from uvicorn.config import Config
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.server import ServerState

from core import limits

CHECKS = 6  # within one deadline
WRITE_BUFFER_BYTES = 1 << 16
SO_NWRITE = 0x1024  # macOS has this in place of TIOCOUTQ


class Connection(HttpToolsProtocol):
    def __init__(self, config: Config, state: ServerState, silence_seconds: float, most_connections: int) -> None:
        super().__init__(config, state, {})
        self.pause, self.most_connections = silence_seconds / CHECKS, most_connections
        self.silent_checks = self.unsent = 0
        self.head_bytes: int | None = None  # None except while a request's headers are arriving

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        transport.set_write_buffer_limits(WRITE_BUFFER_BYTES)
        self.socket = transport.get_extra_info("socket")
        self.watch = self.loop.call_later(self.pause, self._check)
        if len(self.connections) > self.most_connections:
            self._make_room()

    def connection_lost(self, exc: Exception | None) -> None:
        self.watch.cancel()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self.head_bytes is None:
            self.silent_checks = 0
        else:  # headers have one deadline for them all
            self.head_bytes += len(data)
        try:
            self._parse(data)
        except httptools.HttpParserError:
            self.send_400_response("That is not an HTTP request.")
        else:
            if (self.head_bytes or 0) > limits.HEADER_BYTES:
                self.send_400_response("The request's headers are too large.")

    def _parse(self, data: bytes) -> None:
        try:
            self.parser.feed_data(data)
        except httptools.HttpParserUpgrade as upgrade:
            # Java's client and curl offer HTTP/2 in this way, and the parser would then skip the request's body.
            lines = [b"%s %s HTTP/1.1" % (self.parser.get_method(), self.url)]
            lines += [b"%s: %s" % header for header in self.headers if header[0] != b"upgrade"]
            self.parser = httptools.HttpRequestParser(self)
            try:
                self.parser.feed_data(b"\r\n".join([*lines, b"", data[upgrade.args[0] :]]))
            except httptools.HttpParserUpgrade as error:  # CONNECT
                raise httptools.HttpParserError from error

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self.head_bytes = 0

    def on_headers_complete(self) -> None:
        self.head_bytes = None
        if not self.parser.should_upgrade():
            super().on_headers_complete()

    def on_message_complete(self) -> None:
        if not self.parser.should_upgrade():
            super().on_message_complete()

    def resume_writing(self) -> None:
        self.silent_checks = 0
        super().resume_writing()

    def on_response_complete(self) -> None:
        self.silent_checks = 0
        super().on_response_complete()
        self._unset_keepalive_if_required()  # an idle connection has the same deadline

    def _is_being_served(self) -> bool:
        """Whether the next move is the server's."""
        request = self.cycle
        if request is None or request.response_complete or self.flow.write_paused:
            return False
        return not request.more_body or request.waiting_for_100_continue or self.flow.read_paused

    def _check(self) -> None:
        # The kernel holds up to megabytes, so only its count shows that a slow download is moving.
        before, self.unsent = self.unsent, _unacknowledged(self.socket)
        self.silent_checks = 0 if self.unsent != before or self._is_being_served() else self.silent_checks + 1
        if self.silent_checks > CHECKS:
            self._end()
        else:
            self.watch = self.loop.call_later(self.pause, self._check)

    def _make_room(self) -> None:
        """Whoever has been silent longest goes, so that the stalled can't keep a newcomer out."""
        others = [each for each in self.connections if isinstance(each, Connection) and each is not self]
        waited_for = [each for each in others if not each._is_being_served()]
        max(waited_for, key=lambda each: (each.silent_checks, -each.watch.when()), default=self)._end()

    def _end(self) -> None:
        if self.unsent:  # or the kernel would keep trying to send it
            with suppress(OSError):
                self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        self.connections.discard(self)
        self.transport.abort()


def _unacknowledged(link: Any) -> int:
    try:
        if sys.platform == "darwin":
            return link.getsockopt(socket.SOL_SOCKET, SO_NWRITE)
        return struct.unpack("i", fcntl.ioctl(link.fileno(), termios.TIOCOUTQ, bytes(4)))[0]
    except (OSError, ValueError):  # it has just closed
        return 0
