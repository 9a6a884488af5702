"""Request bodies. One that did not arrive whole is refused, never stored."""

import io
from collections.abc import Mapping
from typing import IO, Any

from django.http import UnreadablePostError
from django.utils.http import parse_header_parameters
from rest_framework import parsers
from rest_framework.exceptions import ParseError

from core.errors import Unavailable
from core.files import storage_outages

CUT_SHORT = "The request was cut short on its way. Send it again."
PART_OF_A_FILE = "application/offset+octet-stream"  # as tus calls it
TAIL_BYTES = 1024


class WholeBody(io.RawIOBase):
    """A body that raises where the connection dropped, instead of seeming to end there."""

    def __init__(self, stream: IO[bytes], context: Mapping[str, Any]) -> None:
        self.stream, self.tail = stream, b""
        self.missing = int(context["request"].META["CONTENT_LENGTH"])

    def read(self, size: int = -1) -> bytes:
        try:
            data = self.stream.read(size)
        except UnreadablePostError as error:
            raise Unavailable(CUT_SHORT) from error
        self.missing -= len(data)
        if self.missing and (size < 0 or (size and not data)):
            raise Unavailable(CUT_SHORT)
        self.tail = (self.tail + data[-TAIL_BYTES:])[-TAIL_BYTES:]
        return data


class MultiPartParser(parsers.MultiPartParser):
    """Django drops a file that has no closing boundary, which would turn a photo into a bare message."""

    def parse(self, stream: Any, media_type: Any = None, parser_context: Any = None) -> Any:
        body: Any = WholeBody(stream, parser_context)
        with storage_outages():  # large files are spooled to disk
            parsed = super().parse(body, media_type, parser_context)
        if f"--{parse_header_parameters(media_type)[1]['boundary']}--".encode() not in body.tail:
            raise ParseError("The multipart body has no closing boundary.")
        return parsed


class FormParser(parsers.FormParser):
    def parse(self, stream: Any, media_type: Any = None, parser_context: Any = None) -> Any:
        return super().parse(io.BytesIO(WholeBody(stream, parser_context).read()), media_type, parser_context)


class JSONParser(parsers.JSONParser):
    def parse(self, stream: Any, media_type: Any = None, parser_context: Any = None) -> Any:
        try:
            return super().parse(io.BytesIO(WholeBody(stream, parser_context).read()), media_type, parser_context)
        except RecursionError:
            raise ParseError("The JSON is nested too deeply.") from None
