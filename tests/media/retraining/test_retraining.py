import json

import pytest

from core.errors import Conflict, Refused
from incidents.history import history_of
from media.models import ClassifierVersion, Item
from media.recognition.active import active_classifier
from media.recognition.items import classify_items
from media.selectors.labels import training_items
from media.services.classifiers import activate, request_retraining, roll_back
from media.services.corrections import label_items
from media.services.subjects import delete_subject
from reports.models import Link
from reports.services.verdicts import reject_link
from subjects.models import Subject
from tests.factories import make_incident, make_item
from tests.reports.linked import ISSUED, a_claim, a_report, place


def slug_of(item):
    return Item.objects.filter(pk=item.pk).values_list("subject__slug", flat=True).get()


def in_alton():
    town = place("Alton")
    return {"place": town, "place_ids": [town.pk], "place_source": "person", "taken_at": ISSUED}


def test_activation_reclassifies_from_stored_features_and_links_follow(incident, pictured, labels, retrained, analyse):
    taught, described = pictured("drought", **in_alton()), pictured("oil-spill")  # neither has a file to decode
    claim = a_claim(a_report(incident), subject="landslide")
    version = retrained()
    assert version.is_active and version.f1 > 0.9
    assert (slug_of(taught), slug_of(described)) == ("landslide", "oil-spill")
    assert Link.objects.get(claim=claim).item == taught
    assert history_of(version).get().action == "activated"
    roll_back(None)
    analyse()
    assert slug_of(taught) == "drought"
    assert not Link.objects.exists()


def test_retraining_never_undoes_a_correction_or_revives_a_rejected_link(incident, pictured, labels, retrained):
    corrected, cleared, rejected = (pictured("drought", **in_alton()) for _ in range(3))
    label_items([corrected], [Subject.objects.get(slug="relief")], None)
    label_items([cleared], [], None)
    claim = a_claim(a_report(incident), subject="landslide")
    reject_link(claim.report, rejected, user=None)
    retrained(recipe="linear")
    assert [slug_of(item) for item in (corrected, cleared, rejected)] == ["relief", None, "landslide"]
    assert not Link.objects.exclude(state="rejected").exists()


def test_only_peoples_labels_on_real_unflagged_pictures_teach(incident, pictured):
    flooding, rescue = Subject.objects.get(slug="flooding"), Subject.objects.get(slug="rescue-needed")
    teaching = {pictured("flooding", subject="flooding"), pictured(None, subject_source="person")}
    Item.objects.filter(pk=pictured("flooding").pk).update(subject=flooding, subject_source="machine")
    pictured("flooding", subject="flooding", hidden=True)
    pictured("flooding", subject="flooding", incident=make_incident(is_exercise=True))
    pictured("flooding", subject_ids=[rescue.pk], subject_source="person")
    make_item(incident, subject="flooding", kind="message")
    assert set(training_items()) == teaching


def test_copies_of_one_picture_count_as_one_label(pictured, retrained):
    for look in ("flooding", "drought"):
        first = pictured(look, subject=look, sha256=look)
        pictured(look, subject=look, duplicate_of=first)
        pictured(look, subject=look, sha256=look, incident=make_incident())
        pictured(look, subject=look)
    assert "too few labels" in retrained().message


def test_a_failed_retraining_leaves_the_old_model(labels, retrained):
    good = retrained(recipe="linear")
    Item.objects.update(hidden=True)
    failed = retrained()
    assert (failed.status, failed.is_active) == ("failed", False)
    assert active_classifier()[0] == good.pk


def test_one_retraining_runs_at_a_time(db):
    request_retraining(None)
    with pytest.raises(Conflict):
        request_retraining(None)


def test_rollback_retraces_the_activations(db):
    first, second = (ClassifierVersion.objects.create(status="ready", model={"format": 1}) for _ in range(2))
    activate(first, None)
    activate(second, None)
    assert [roll_back(None), roll_back(None)] == [first, None]
    assert active_classifier()[0] is None


def test_a_model_is_versioned_plain_data_and_an_unreadable_one_stops_nothing(pictured, labels, retrained):
    item, version = pictured("drought"), retrained(recipe="mca", activate_when_ready=False)
    assert json.loads(json.dumps(version.model, allow_nan=False))["format"] == 1
    ClassifierVersion.objects.update(model=version.model | {"format": 99})
    version.refresh_from_db()
    with pytest.raises(Refused, match="can't read"):
        activate(version, None)
    ClassifierVersion.objects.update(is_active=True)
    classify_items([item])
    assert item.subject.slug == "drought"


def test_an_item_explains_itself_and_a_model_outlives_edits_to_the_tree(pictured, labels, retrained, analyse):
    fire, flood = pictured("wildfire"), pictured("flooding")
    version = retrained(recipe="mca")
    fire.refresh_from_db()
    assert (fire.explanation["path"], fire.explanation["version"]) == (["Fire", "Wildfire"], version.pk)
    assert "picture" in fire.explanation["features"][0]["name"]
    Item.objects.filter(subject__slug="flooding", subject_source="person").delete()
    for slug in ("flooding", "oil-spill"):
        delete_subject(Subject.objects.get(slug=slug), None)
    Subject.objects.create(slug="ash", name="Ash", descriptions=["a bushfire at night"])
    analyse()
    assert (slug_of(fire), slug_of(flood)) == ("wildfire", None)
