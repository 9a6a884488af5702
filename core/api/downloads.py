"""Sending a stored file, whole or in part, from the disk or from S3."""

import re
from collections.abc import Iterator
from typing import IO, Any

from django.core.files.storage import FileSystemStorage, default_storage
from django.http import HttpResponseBase, HttpResponseNotModified, StreamingHttpResponse
from django.utils.http import content_disposition_header
from rest_framework.request import Request

from core.api.errors import error_response
from core.errors import Unavailable
from core.files import storage_outages

BYTE_RANGE = re.compile(r"bytes=(\d{0,18})-(\d{0,18})")
CHUNK_BYTES = 1 << 18


def stored_file(request: Request, key: str, content_type: str, *, save_as: str | None = None) -> HttpResponseBase:
    """The caller has checked the user's right to it. With `save_as`, a browser downloads it and never shows it."""
    etag = f'"{key.rpartition("/")[2]}"'  # keys come from the content
    if etag in request.headers.get("If-None-Match", ""):
        return HttpResponseNotModified(headers={"ETag": etag})
    try:
        with storage_outages():
            size = default_storage.size(key)
    except FileNotFoundError:
        raise Unavailable("The file is missing from storage. An admin can check with `madis verify`.") from None
    part = (
        wanted_part(request.headers.get("Range", ""), size) if request.headers.get("If-Range", etag) == etag else None
    )
    if part is not None and not part:
        return error_response(416, f"The file has {size} bytes.", "Range", {"Content-Range": f"bytes */{size}"})
    span = part or range(size)
    headers = {"ETag": etag, "Accept-Ranges": "bytes", "Content-Length": str(len(span)), "Content-Type": content_type}
    if part:
        headers["Content-Range"] = f"bytes {part.start}-{part[-1]}/{size}"
    if save_as:
        headers["Content-Disposition"] = str(content_disposition_header(True, re.sub(r"[\x00-\x1f]", " ", save_as)))
    content = [] if request.method == "HEAD" else _chunks(key, span, _open_at(key, span))
    return StreamingHttpResponse(content, status=206 if part else 200, headers=headers)


def wanted_part(header: str, size: int) -> range | None:
    """The bytes asked for: empty if they lie past the end, None for a header that HTTP lets us ignore."""
    found = BYTE_RANGE.fullmatch(header.strip())
    if not found or not any(found.groups()):
        return None
    first, last = found.groups()
    if not first:
        return range(max(size - int(last), 0), size)
    if last and int(last) < int(first):
        return None
    return range(int(first), min(int(last) + 1, size) if last else size)


def _open_at(key: str, span: range) -> IO[bytes]:
    with storage_outages():
        file: Any = default_storage.open(key)
        if isinstance(default_storage, FileSystemStorage):
            file.seek(span.start)
            return file
        # Reading an S3 file would first download all of it.
        return file.obj.get(Range=f"bytes={span.start}-{span[-1]}")["Body"]


def _chunks(key: str, span: range, stream: IO[bytes]) -> Iterator[bytes]:
    is_new = True
    try:
        while span:
            try:
                with storage_outages():
                    chunk = stream.read(min(len(span), CHUNK_BYTES))
            except Unavailable:
                if is_new:
                    raise
                stream.close()  # S3 hangs up on a reader that has waited long for a slow client
                stream, is_new = _open_at(key, span), True
                continue
            if not chunk:
                return
            span, is_new = span[len(chunk) :], False
            yield chunk
    finally:
        stream.close()
