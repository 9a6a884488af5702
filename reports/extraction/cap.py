"""Alerts in the Common Alerting Protocol, versions 1.1 and 1.2."""

import re
from datetime import datetime
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from core.errors import Refused
from language.languages import ENGLISH, READ
from reports.extraction.cleaning import clean
from reports.extraction.document import Alert, AlertArea, Block, Document, Kind
from reports.extraction.effort import check_characters
from reports.extraction.plain import read_text
from reports.extraction.webpage import read_html

_ALERT = re.compile(r"\{urn:oasis:names:tc:emergency:cap:1\.[12]\}alert")


def read_cap(content: bytes) -> Document:
    alert = _alert_element(content)
    check_characters(sum(map(len, alert.itertext())))
    infos = alert.findall("{*}info")
    # An alert may say the same in several languages, of which one is read.
    languages = [_text(info, "language")[:2].lower() or "en" for info in infos]
    language = next((one for one in READ if one in languages), languages[0] if infos else ENGLISH)
    infos = [info for info, written_in in zip(infos, languages, strict=True) if written_in == language]
    first = infos[0] if infos else Element("info")
    sender, message_type = _required(alert, "sender"), _required(alert, "msgType").capitalize()
    title = _text(first, "headline") or _text(first, "event") or f"{message_type} from {sender}"
    sections = {tuple(block.text for block in blocks): blocks for blocks in map(_blocks, infos)}
    blocks = [block for section in sections.values() for block in section]
    expiries = [_time(info, "expires") for info in infos if _text(info, "expires")]
    areas = {repr(area): area for info in infos for area in map(_area, info.findall("{*}area"))}
    return Document(
        blocks or [Block(Kind.HEADING, title, level=1), *read_text(_text(alert, "note"))],
        title=title,
        source=_text(first, "senderName") or sender,
        issued=_time(alert, "sent"),
        language=language,
        expires=max(expiries) if infos and len(expiries) == len(infos) else None,
        alert=Alert(
            key=f"{sender},{_required(alert, 'identifier')}",
            status=_required(alert, "status").capitalize(),
            message_type=message_type,
            references=[",".join(reference.split(",")[:2]) for reference in _text(alert, "references").split()],
            event=_text(first, "event"),
            urgency=_text(first, "urgency"),
            severity=_text(first, "severity"),
            certainty=_text(first, "certainty"),
            areas=list(areas.values()),
        ),
    )


def _alert_element(content: bytes) -> Element:
    try:
        root = ElementTree.fromstring(content.lstrip())
    except (ParseError, DefusedXmlException, LookupError, ValueError) as error:
        raise Refused(f"the XML can't be read: {error}") from error
    alerts = [element for element in root.iter() if _ALERT.fullmatch(element.tag)]
    if not alerts:
        raise Refused("the XML is not a CAP 1.1 or 1.2 alert")
    if len(alerts) > 1:
        raise Refused(f"the XML holds {len(alerts)} CAP alerts; send each in a file of its own")
    return alerts[0]


def _blocks(info: Element) -> list[Block]:
    blocks = [Block(Kind.HEADING, _text(info, "headline") or _text(info, "event"), level=0)]
    if areas := "; ".join(dict.fromkeys(_text(area, "areaDesc") for area in info.findall("{*}area"))):
        blocks.append(Block(Kind.PARAGRAPH, f"Area: {areas}."))
    for name in ("description", "instruction"):
        text = info.findtext(f"{{*}}{name}") or ""
        blocks += read_html(text).blocks if re.search(r"<(?:br|p)\b", text) else read_text(text)
    return blocks


def _area(area: Element) -> AlertArea:
    polygons = [[_point(pair) for pair in (shape.text or "").split()] for shape in area.findall("{*}polygon")]
    circles = [_circle(shape.text) for shape in area.findall("{*}circle") if shape.text and shape.text.strip()]
    return AlertArea(_text(area, "areaDesc"), [polygon for polygon in polygons if polygon], circles)


def _circle(text: str) -> tuple[float, float, float]:
    parts = re.fullmatch(r"(.+?)\s+(\d{1,5}(?:\.\d*)?|\.\d+)", clean(text))
    if not parts:
        raise Refused(f"the alert's circle “{text[:40]}” is not a position and a radius")
    return *_point(parts[1]), float(parts[2])


def _point(pair: str) -> tuple[float, float]:
    parts = re.fullmatch(r"([-+]?\d*\.?\d+), ?([-+]?\d*\.?\d+)(?:,.*)?", pair[:80])
    if not parts or abs(float(parts[1])) > 90 or abs(float(parts[2])) > 360:
        raise Refused(f"the alert's area has “{pair[:40]}”, which is not a latitude and a longitude")
    return float(parts[1]), float(parts[2])


def _text(element: Element, name: str) -> str:
    return clean(element.findtext(f"{{*}}{name}") or "")


def _required(element: Element, name: str) -> str:
    if text := _text(element, name):
        return text
    raise Refused(f"the alert has no <{name}>")


def _time(element: Element, name: str) -> datetime:
    text = _required(element, name)
    try:
        time = datetime.fromisoformat(text)
    except ValueError:
        time = None
    if time is None or time.tzinfo is None:
        raise Refused(f"the alert's <{name}> is “{text[:40]}”, not a time like 2030-05-24T16:49:00-07:00")
    return time
