"""The files that a briefing can be saved as."""

from collections.abc import Callable
from dataclasses import dataclass

from briefings.layout.page import briefing_page
from briefings.layout.word import DOCX_TYPE, briefing_docx
from briefings.selectors.briefing import Briefing


@dataclass(frozen=True)
class Format:
    content_type: str
    render: Callable[[Briefing], bytes]


FORMATS = {"docx": Format(DOCX_TYPE, briefing_docx), "html": Format("text/html; charset=utf-8", briefing_page)}


def file_name(briefing: Briefing, ending: str) -> str:
    incident = briefing.incident
    return f"{incident.slug}-briefing-{briefing.period.until.astimezone(incident.zone):%Y-%m-%d-%H%M}.{ending}"
