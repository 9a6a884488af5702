"""XML as the paper's tablet reads it, and GeoJSON for maps. Both hold the same fields as the JSON."""

import re
from typing import Any
from xml.etree.ElementTree import Element, SubElement, tostring

from rest_framework.renderers import BaseRenderer, JSONRenderer

from core.exports.formats import point_feature

NOT_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")
PLAIN_NAME = re.compile(r"[a-z][a-z0-9_]*")


class XMLRenderer(BaseRenderer):
    media_type = "application/xml"
    format = "xml"

    def render(self, data: Any, accepted_media_type: Any = None, renderer_context: Any = None) -> bytes:
        if data is None:
            return b""
        root = Element("response")
        _fill(root, data)
        # A parser would read a bare carriage return as a line feed.
        return tostring(root, encoding="utf-8", xml_declaration=True).replace(b"\r", b"&#13;")


def _fill(element: Element, value: Any) -> None:
    if isinstance(value, dict):
        for key, inner in value.items():
            is_name = PLAIN_NAME.fullmatch(str(key))  # a table's own columns can be called anything
            _fill(SubElement(element, key) if is_name else SubElement(element, "entry", key=_text(key)), inner)
    elif isinstance(value, list | tuple):
        for inner in value:
            _fill(SubElement(element, "entry"), inner)
    elif value is None:
        element.set("null", "true")
    else:
        element.text = str(value).lower() if isinstance(value, bool) else _text(value)


def _text(value: Any) -> str:
    return NOT_XML.sub("\ufffd", str(value))


class GeoJSONRenderer(JSONRenderer):
    media_type = "application/geo+json"
    format = "geojson"

    def render(self, data: Any, accepted_media_type: Any = None, renderer_context: Any = None) -> bytes:
        if renderer_context["response"].status_code >= 400:
            renderer_context["response"]["Content-Type"] = JSONRenderer.media_type
        elif "results" in data:
            others = {name: value for name, value in data.items() if name != "results"}
            data = {"type": "FeatureCollection", "features": [_feature(row) for row in data["results"]], **others}
        else:
            data = _feature(data)
        return super().render(data, accepted_media_type, renderer_context)


def _feature(row: dict[str, Any]) -> dict[str, Any]:
    """A row with no position of its own, such as a link or a claim, is where its item or place is."""
    located = row if "lat" in row else row.get("item") or row.get("place") or {}
    return point_feature(located) | {"properties": row}
