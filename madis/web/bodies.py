"""Receiving a request's body on the event loop, however long it takes."""

import asyncio
import io
import shutil
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import IO, Any

from core import limits
from core.errors import Unavailable
from core.files import DISK_FULL, storage_outages

BATCH_BYTES = 1 << 19
PART_BYTES = 1 << 22
PART_SECONDS = 5

Receive = Callable[[], Awaitable[dict[str, Any]]]


class Gone(Exception):
    """The connection ended before the body did."""


class Spool(io.BufferedRandom):
    """Frees its space once it has been read to the end, when Django has a copy of its own."""

    def read(self, size: int | None = -1) -> bytes:
        data = super().read(size)
        if not self.peek(1):
            self.truncate(0)
        return data


async def in_memory(receive: Receive) -> IO[bytes]:
    return io.BytesIO(b"".join([batch async for batch in _batches(receive)]))


async def on_disk(receive: Receive, length: int, folder: Path) -> IO[bytes]:
    """In a file with no name, so that nothing is left behind however the request or the process ends."""
    with ExitStack() as unless_whole, storage_outages():
        _require_room(folder, length)
        spool = unless_whole.enter_context(Spool(tempfile.TemporaryFile(dir=folder, buffering=0)))  # noqa: SIM115
        async for batch in _batches(receive):
            # Asked again each time: setting space aside would let a few stalled uploads refuse all others.
            _require_room(folder, len(batch))
            await asyncio.to_thread(spool.write, batch)
        spool.seek(0)
        unless_whole.pop_all()
    return spool


async def in_parts(receive: Receive) -> AsyncIterator[bytes]:
    """All that arrives, whether or not the rest does. Nothing is held for longer than `PART_SECONDS`."""
    is_over = False
    while not is_over:
        part = bytearray()
        with suppress(TimeoutError):
            async with asyncio.timeout(PART_SECONDS):
                while not is_over and len(part) < PART_BYTES:
                    message = await receive()
                    part += message.get("body", b"")
                    is_over = not message.get("more_body")
        if part:
            yield bytes(part)


async def _batches(receive: Receive) -> AsyncIterator[bytearray]:
    batch, is_last = bytearray(), False
    while not is_last:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise Gone
        batch += message["body"]
        is_last = not message["more_body"]
        if is_last or len(batch) >= BATCH_BYTES:
            yield batch
            batch = bytearray()


def _require_room(folder: Path, size: int) -> None:
    if shutil.disk_usage(folder).free < size + limits.DISK_RESERVE_BYTES:
        raise Unavailable(DISK_FULL)
