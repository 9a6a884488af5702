"""The exports, and the admin's pages."""

import csv
import io

import pytest

from core.errors import Refused
from core.exports import write_export
from tests.factories import make_user
from tests.hotspots.scenes import changed, partition, scatter


def export(name, incident, **options):
    out = io.BytesIO()
    write_export(name, incident, "csv", options, out)
    return list(csv.DictReader(io.StringIO(out.getvalue().decode("utf-8-sig"))))


def test_every_method_lists_every_shown_item_and_a_copy_with_its_picture(incident, town, regroup):
    scatter(incident, "copy", 1, east=None, minutes=None, duplicate_of=town[1][0])
    changed(town[0][:1], hidden=True)
    regroup()
    for method in ("online", "som", "agglomerative", "2pg", "2pgt"):
        found = {row["ref"]: row["subevent"] for row in export("subevents", incident, method=method)}
        assert len(found) == 26
        assert "flood-0" not in found
        assert {"copy-0", *(item.ref for item in town[1])} in partition(found, found.values())


def test_hotspots_describe_each_sub_event(incident, town):
    [fire] = [row for row in export("hotspots", incident) if row["subject"] == "structure-fire"]
    assert (fire["size"], fire["labels"], len(fire["central"].split(";"))) == ("8", "fire mill", 5)
    assert fire["started_at"].endswith("-04:00")
    assert len(export("hotspots", incident, since="2025-10-29")) == 1
    clusters = export("hotspots", incident, method="2pg", clusters="2")
    assert [(row["size"], row["clusters"]) for row in clusters] == [("18", "2"), ("8", "2")]


def test_methods_are_compared_with_a_column_of_known_groups(incident, town):
    changed(town[0] + town[2], extra={"Episode": "river"})
    changed(town[1][1:], extra={"Episode": "mill"})
    rows = {row["method"]: row for row in export("subevent-methods", incident, column="episode")}
    assert rows["online"]["items"] == "25"
    assert float(rows["online"]["purity"]) == 1 > float(rows["online"]["nmi"])


def test_relevance_counts_copies_once_and_labels_any_filtered_set(incident, town):
    scatter(incident, "copy", 40, minutes=48 * 60, duplicate_of=town[2][0])
    rows = export("relevance", incident, index="median")
    assert len(rows) == 66
    assert {row["ref"].split("-")[0] for row in rows if row["label"] == "relevant"} == {"flood", "fire"}
    assert {row["label"] for row in export("relevance", incident, since="2025-10-29T08:00")} == {"relevant"}
    assert len(export("relevance", incident, subject="structure-fire, wildfire", kind="photo")) == 8
    assert len(export("relevance", incident, keyword="mill")) == 8


@pytest.mark.parametrize("name", ["subevents", "hotspots", "subevent-methods", "relevance"])
def test_an_empty_incident_has_no_rows(incident, name):
    assert export(name, incident) == []


@pytest.mark.parametrize(
    ("name", "option", "value"),
    [
        ("subevents", "method", "kmeans"),
        ("subevents", "clusters", "5"),
        ("relevance", "tolerance", "4h"),
        ("relevance", "subject", "floods"),
        ("relevance", "since", "Monday"),
    ],
)
def test_a_bad_option_is_named(incident, name, option, value):
    with pytest.raises(Refused, match=f"^{option}: "):
        export(name, incident, **{option: value})


def test_the_admin_lists_wrong_items_until_they_are_corrected(client, incident, town):
    lost = scatter(incident, "lost", 1, east=None)
    client.force_login(make_user(is_staff=True, is_superuser=True))
    page = client.get("/admin/hotspots/wrongitem/")
    assert list(page.context["cl"].result_list) == lost
    assert client.get(f"/admin/hotspots/wrongitem/{lost[0].pk}/change/").status_code == 200
    changed(lost, lat=1, lon=30)
    assert not client.get("/admin/hotspots/wrongitem/").context["cl"].result_list
    assert len(client.get("/admin/hotspots/subevent/").context["cl"].result_list) == 3
