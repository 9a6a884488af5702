import csv
import io
from datetime import timedelta

from django.core.files.uploadedfile import SimpleUploadedFile

from incidents.models import Incident
from tests.api.clients import client_for, content_of, problem
from tests.factories import make_photo, make_user
from tests.reports.linked import ISSUED, a_claim, a_photo, a_report, place


def test_a_report_sent_twice_is_one_report(responder):
    first, again = (responder.upload(b"Flooding in Naples.", name, "reports/") for name in ("a.txt", "b.txt"))
    assert (first.status_code, again.status_code, again.json()["id"]) == (201, 200, first.json()["id"])
    assert [responder.post("reports/", {"text": "Fire in Miami."}).status_code for _ in range(2)] == [201, 200]
    assert problem(responder.upload(b"MZ", "a.exe", "reports/")) == (400, "file")


def test_members_download_a_report_unless_it_came_from_a_camera(incident, responder):
    text = responder.upload(b"<script>alert(1)</script>", "a.html", "reports/").json()["original"]
    picture = responder.upload(make_photo(), "board.jpg", "reports/").json()["original"]
    colleague = client_for(make_user(incident), incident)
    assert colleague.get(text)["Content-Disposition"] == 'attachment; filename="a.html"'
    assert (colleague.get(picture).status_code, responder.get(picture).status_code) == (403, 200)


def test_the_list_shows_each_reports_latest_photos_of_different_subjects(incident, responder):
    report, subjects = a_report(incident), ["flooding", "landslide", "wildfire", "relief"]
    for subject in subjects:
        a_claim(report, subject=subject)
    for hours, subject in enumerate([*subjects, "relief"]):
        latest = a_photo(incident, subject=subject, taken_at=ISSUED + timedelta(hours=hours))
    [row] = responder.rows("reports/")
    assert [photo["subject"] for photo in row["photos"]] == ["relief", "wildfire", "landslide"]
    assert (row["photos"][0]["id"], row["issued_at"]) == (latest.pk, "2030-09-12T08:00:00-04:00")


def test_a_reports_photos_filter_by_several_factors_with_counts(incident, responder):
    report = a_report(incident)
    scenes = [("Alton", "flooding"), ("Bexley", "flooding"), ("Bexley", "relief")]
    for scene in scenes:
        a_claim(report, *scene)
    ids = [a_photo(incident, *scene).pk for scene in scenes]
    a_photo(incident, "Alton", "wildfire")
    address, towns = f"reports/{report.pk}/photos/", [place("Alton").pk, place("Bexley").pk]
    assert responder.ids(address, place=towns, subject="flooding") == ids[:2]
    assert responder.ids(address, keyword="Bexley", subject=["flooding", "relief"]) == ids[1:]
    counts = responder.read(address + "counts/", subject="flooding")
    assert counts["total"] == 2
    assert {row["place"]["name"]: row["count"] for row in counts["places"]} == {"Kent": 2, "Alton": 1, "Bexley": 1}
    assert {row["subject"]: row["count"] for row in counts["subjects"]}["relief"] == 1


def test_a_timeline_runs_from_before_to_after_to_unknown(incident, responder):
    Incident.objects.update(started_at=ISSUED)
    times = [None, ISSUED + timedelta(days=1), ISSUED - timedelta(days=1)]
    unknown, after, before = (a_photo(incident, taken_at=time).pk for time in times)
    a_photo(incident, "Bexley")
    address = f"places/{place('Alton').pk}/timeline/"
    phases = [(row["id"], row["phase"]) for row in responder.rows(address)]
    assert phases == [(before, "before"), (after, "after"), (unknown, None)]
    assert responder.ids(address, phase="after") == [after]


def test_crews_find_the_nearest_claims_with_no_photo(incident, responder):
    report = a_report(incident)
    far, near, _ = a_claim(report, "Alton"), a_claim(report, "Bexley"), a_claim(report, "Bexley", "relief")
    a_photo(incident, "Bexley", "relief")
    assert responder.ids("claims/to-check/", lat=27.1, lon=-81) == [near.pk, far.pk]


def test_a_managers_figure_heads_its_measure_until_it_is_rejected(manager):
    figure = manager.post("figures/", {"measure": "dead", "value": 4, "bound": "at least"}).json()
    assert [row["figure"]["amount"] for row in manager.rows("figures/headlines/")] == ["at least 4"]
    manager.put(f"figures/{figure['id']}/", {"rejected": True})
    assert manager.rows("figures/headlines/") == []


def test_an_imported_table_reaches_only_its_own_files_and_exports_again(manager, tmp_path):
    (tmp_path / "private.jpg").write_bytes(make_photo(2).getvalue())
    table = f"ref,file,caption\na,a.jpg,=1+1\nb,{tmp_path}/private.jpg,\n".encode()
    sent = [SimpleUploadedFile("t.csv", table), SimpleUploadedFile("a.jpg", make_photo().getvalue())]
    outcome = manager.post("imports/", {"file": sent}, format="multipart").json()
    assert (outcome["added"], outcome["refused"]) == (1, 1)
    rows = csv.DictReader(io.StringIO(content_of(manager.get("exports/items/")).decode()))
    assert [(row["ref"], row["caption"]) for row in rows] == [("a", "'=1+1")]
    assert problem(manager.get("exports/items/?colour=red")) == (400, "colour")
