"""Claims and items made directly, for testing links apart from reading."""

import itertools
from datetime import UTC, datetime

from places.models import Place
from reports.models import Claim, Report
from reports.services.linking import link_items, link_report
from subjects.models import Subject
from tests.factories import make_item

ISSUED = datetime(2030, 9, 12, 12, tzinfo=UTC)
_numbers = itertools.count(1)


def place(name):
    """Alton and Bexley are towns 11 km apart, in Kent County."""
    kent = Place.objects.get_or_create(name="Kent", kind="county", lat=27, lon=-81)[0]
    lat = {"Alton": 27.0, "Bexley": 27.1}.get(name)
    return Place.objects.get_or_create(name=name, kind="town", lat=lat, lon=-81, parent=kent)[0] if lat else kent


def a_report(incident, **fields):
    number = next(_numbers)
    defaults = {"file_name": f"{number}.txt", "sha256": str(number), "status": "ready", "issued_at": ISSUED}
    return Report.objects.create(incident=incident, language="en", **defaults | fields)


def a_claim(report, where="Alton", subject="flooding", **fields):
    defaults = {"stance": "stated", "basis": "sentence", "text": f"{subject} in {where}", "key": next(_numbers)}
    claim = Claim.objects.create(
        incident=report.incident,
        report=report,
        place=place(where),
        place_name=where,
        subject=Subject.objects.get(slug=subject),
        **defaults | fields,
    )
    link_report(report.incident_id, report.pk)
    return claim


def a_photo(incident, where="Alton", subject="flooding", **fields):
    town = place(where)
    defaults = {"place": town, "place_ids": [town.pk, town.parent_id], "lat": town.lat, "lon": town.lon}
    item = make_item(incident, subject=subject, **defaults | {"position_source": "file", "taken_at": ISSUED} | fields)
    link_items(incident.pk, [item.pk])
    return item


def items_of(links):
    return [link.item for link in links]
