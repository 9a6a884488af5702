"""Between the event loop and Django: a request takes a thread only once its body is here, and never to send an answer.

Django's own ASGI handler would store any stranger's body before looking at it, open a database connection for each
request, and read a whole download into memory before sending it.
"""

import asyncio
import io
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context
from http import HTTPStatus
from pathlib import Path
from typing import IO, Any
from urllib.parse import unquote_to_bytes

from core import limits
from core.api.admission import ASKING, REFUSAL
from core.api.parsers import PART_OF_A_FILE
from core.errors import Unavailable
from madis.web.bodies import Gone, Receive, in_memory, in_parts, on_disk

# Each thread keeps one database connection. A call for help is a small write, so it never waits for a page or a file.
THREADS = {"reads": 6, "writes": 4, "transfers": 6}
PIECE_BYTES = 1 << 18
PIECE_SECONDS = 0.05

Environ = dict[str, Any]


class Answer:
    """Django's answer to one request, taken from it a piece at a time.

    Any thread may take the next piece, so a streamed answer must hold no transaction or cursor between two.
    """

    status: int
    headers: list[tuple[bytes, bytes]]

    def __init__(self, application: Callable[..., Iterable[bytes]], environ: Environ, lane: ThreadPoolExecutor) -> None:
        self.application, self.environ, self.lane = application, environ, lane
        self.context = Context()
        self.response: Any = None
        self.chunks: Iterator[bytes] = iter(())
        self.is_finished = False

    async def next_piece(self) -> bytes:
        return await asyncio.get_running_loop().run_in_executor(self.lane, self.context.run, self._take)

    def abandon(self) -> None:
        if not self.is_finished:
            self.lane.submit(self.context.run, self._finish)

    def _take(self) -> bytes:
        if self.response is None:
            self.response = self.application(self.environ, self._start)
            self.chunks = iter(self.response)
        taken, size, deadline = [], 0, time.monotonic() + PIECE_SECONDS
        for chunk in self.chunks:
            taken.append(chunk)
            size += len(chunk)
            if size >= PIECE_BYTES or time.monotonic() > deadline:
                break
        else:
            self._finish()
        return b"".join(taken)

    def _start(self, status: str, headers: list[tuple[str, str]]) -> None:
        self.status = int(status[:3])
        self.headers = [(name.encode(), value.strip().encode("latin-1")) for name, value in headers]

    def _finish(self) -> None:
        self.is_finished = True
        if self.response is not None:
            self.response.close()


class Gateway:
    def __init__(self, application: Callable[..., Iterable[bytes]], spool_folder: Path) -> None:
        self.application, self.spool_folder = application, spool_folder
        self.lanes = {name: ThreadPoolExecutor(count, name) for name, count in THREADS.items()}

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Callable[..., Any]) -> None:
        environ = _environ(scope)
        if environ.get("CONTENT_TYPE") == PART_OF_A_FILE:
            return await self._resumable(environ, receive, send)
        length = int(environ.get("CONTENT_LENGTH", 0))  # a chunked body is left unread, for Django to refuse
        lane = self.lanes[_lane(environ, length)]
        body: IO[bytes] = io.BytesIO()
        try:
            if length > limits.UNASKED_BYTES:
                verdict = Answer(self.application, environ | {ASKING: True, "wsgi.input": body}, lane)
                piece = await verdict.next_piece()
                if verdict.status != HTTPStatus.CONTINUE:
                    return await _relay(verdict, piece, receive, send)
                body = await on_disk(receive, length, self.spool_folder)
            elif length:
                body = await in_memory(receive)
        except Gone:
            return None
        except Unavailable as outage:
            environ |= {ASKING: True, REFUSAL: outage}
        with body:
            answer = Answer(self.application, environ | {"wsgi.input": body}, lane)
            piece = await answer.next_piece()
            answer.lane = self.lanes["transfers"]  # for the rest of a long answer, so that no page waits behind it
            return await _relay(answer, piece, receive, send)

    async def _resumable(self, environ: Environ, receive: Receive, send: Callable[..., Any]) -> None:
        """One long request of tus is run as many short ones, so that what has arrived outlasts a break or a kill."""
        environ.pop("HTTP_TRANSFER_ENCODING", None)
        parts = in_parts(receive)
        part: bytes | None = b""  # the first is empty, and only asks whether the rest is wanted
        while part is not None:
            with io.BytesIO(part) as body:  # or it would stay in memory until the request's cycles are collected
                given = {"CONTENT_LENGTH": str(len(part)), "wsgi.input": body}
                answer = Answer(self.application, environ | given, self.lanes["transfers"])
                piece = await answer.next_piece()
            offset = dict(answer.headers).get(b"Upload-Offset")
            if answer.status != HTTPStatus.NO_CONTENT or offset is None:
                break
            environ["HTTP_UPLOAD_OFFSET"] = offset.decode()
            part = await anext(parts, None)
        await _relay(answer, piece, receive, send)


async def _relay(answer: Answer, piece: bytes, receive: Receive, send: Callable[..., Any]) -> None:
    """`send` waits while the client's buffer is full, but does not say when the client has gone."""
    departure = None
    try:
        await send({"type": "http.response.start", "status": answer.status, "headers": answer.headers})
        while not answer.is_finished:
            departure = departure or asyncio.create_task(_departure(receive))
            await send({"type": "http.response.body", "body": piece, "more_body": True})
            if departure.done():
                return
            piece = await answer.next_piece()
        await send({"type": "http.response.body", "body": piece})
    finally:
        answer.abandon()
        if departure:
            departure.cancel()


async def _departure(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


def _lane(environ: Environ, length: int) -> str:
    if environ["REQUEST_METHOD"] in ("GET", "HEAD"):
        return "reads"
    # Joining an upload's parts is a small request that moves a large file.
    return "transfers" if length > limits.UNASKED_BYTES or "/uploads/" in environ["PATH_INFO"] else "writes"


def _environ(scope: dict[str, Any]) -> Environ:
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "REMOTE_ADDR": scope["client"][0] if scope["client"] else "",
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.errors": sys.stderr,
    }
    for name, value in scope["headers"]:
        if b"_" in name:  # X_Forwarded_For would pass for the proxy's own header
            continue
        key = name.decode("latin-1").upper().replace("-", "_")
        key = key if key in ("CONTENT_LENGTH", "CONTENT_TYPE") else f"HTTP_{key}"
        earlier = f"{environ[key]}{'; ' if name == b'cookie' else ','}" if key in environ else ""
        environ[key] = earlier + value.decode("latin-1")
    return environ
