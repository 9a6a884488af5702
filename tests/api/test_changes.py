from django.db import connections

from feedback.models import Batch, Notice
from feedback.services import changes
from media.models import Item
from tests.factories import make_incident, make_item
from tests.reports.linked import a_claim, a_photo, a_report


class Copy:
    """A device's copy of the incident."""

    def __init__(self, client):
        self.client, self.cursor, self.items = client, None, {}

    def sync(self, limit=50):
        """Returns what was heard."""
        page = self.client.read("changes/", limit=limit, **({"cursor": self.cursor} if self.cursor else {}))
        for row in (row for row in page["results"] if row["type"] == "item"):
            self.items.pop(row["id"], None)
            self.items |= {} if row["removed"] else {row["id"]: row["item"]}
        self.cursor = page["cursor"]
        return [(row["type"], row["id"]) for row in page["results"]] + (self.sync(limit) if page["next"] else [])


def test_a_copy_follows_additions_edits_flags_and_deletions(incident, responder, manager, monkeypatch):
    monkeypatch.setattr(changes, "BATCH_NOTICES", 3)
    copy, items = Copy(responder), [make_item(incident) for _ in range(7)]
    make_item(make_incident())
    assert len(copy.sync(limit=2)) == 7
    Item.objects.update(caption="")
    assert copy.sync() == []
    for caption in ("One", "Two"):
        Item.objects.filter(pk=items[0].pk).update(caption=caption)
    responder.post("flags/", {"items": [items[1].pk]})
    items[2].delete()
    assert len(copy.sync()) == 3
    assert copy.items == {row["id"]: row for row in responder.rows("items/")}
    manager.post("flags/restore/", {"items": [items[1].pk]})
    assert copy.sync() == [("item", items[1].pk)]
    assert Notice.objects.filter(incident=incident).count() == 7


def test_the_feed_tells_of_reports_and_of_their_photos(incident, responder):
    copy, report = Copy(responder), a_claim(a_report(incident)).report
    assert copy.sync() == [("report", report.pk), ("links", report.pk)]
    photo = a_photo(incident)
    assert copy.sync() == [("item", photo.pk), ("links", report.pk)]
    responder.post(f"reports/{report.pk}/votes/", {"items": [photo.pk], "vote": 1})
    assert copy.sync() == [("links", report.pk)]


def test_a_write_that_began_first_and_committed_last_is_not_missed(incident, responder):
    slow = connections.create_connection("default")
    notice = "INSERT INTO feedback_notice (incident_id, kind, target) VALUES (%s, 'item', 123456)"
    try:
        slow.set_autocommit(False)
        slow.cursor().execute(notice, [incident.pk])
        copy, quick = Copy(responder), make_item(incident)
        assert copy.sync() == [("item", quick.pk)]
        slow.commit()
        assert copy.sync() == [("item", 123456)]
    finally:
        slow.close()


def test_a_cursor_from_after_the_restored_backup_is_told_to_start_again(incident, responder):
    copy = Copy(responder)
    make_item(incident)
    copy.sync()
    lost = Batch.objects.get()
    Batch.objects.all().delete()
    Batch.objects.create(pk=lost.pk, incident=incident)  # the restored database hands out the same id again
    response = responder.get("changes/", {"cursor": copy.cursor})
    assert (response.status_code, response.json()["code"]) == (410, "resync")
