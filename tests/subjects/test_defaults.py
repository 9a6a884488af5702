import pytest

from core.models import Job
from incidents.history import history_of
from media.admin.subjects import SubjectForm
from reports.services import add_pasted_report
from subjects import default_tree
from subjects.default_tree import default_subjects, follow_defaults
from subjects.models import Subject


@pytest.fixture
def defaults(db, monkeypatch):
    """The defaults of a later version, for a test to change."""
    later = default_subjects()
    monkeypatch.setattr(default_tree, "default_subjects", lambda: later)
    return later


def subject(slug):
    return Subject.objects.get(slug=slug)


def edit(of, **fields):
    Subject.objects.filter(slug=of).update(**fields)


def test_untouched_fields_follow_and_edited_ones_stay_through_every_upgrade(defaults):
    edit("drought", slug="dry", name="Dry spell")
    for version in ("Thirst", "Aridity"):
        defaults["drought"] |= {"name": version, "terms": [version], "severity": 1, "parent": "environment"}
        follow_defaults()
        dry = subject("dry")
        assert (dry.name, dry.terms, dry.severity, dry.parent.slug) == ("Dry spell", [version], 1, "environment")
    assert not Subject.objects.filter(slug="drought").exists()
    assert (history_of(dry)[0].before, history_of(dry)[0].after) == ({"terms": ["Thirst"]}, {"terms": ["Aridity"]})


def test_a_deleted_default_stays_deleted_and_its_new_child_goes_one_up(defaults):
    subject("drought").delete()
    defaults["drought"]["terms"] = ["parched"]
    defaults["dry-wells"] = {"name": "Dry wells", "parent": "drought"}
    follow_defaults()
    assert not Subject.objects.filter(slug="drought").exists() and subject("dry-wells").parent.slug == "water"
    subject("dry-wells").delete()
    defaults["dry-wells"]["name"] = "Empty wells"
    follow_defaults()
    assert not Subject.objects.filter(slug="dry-wells").exists()


def test_an_admins_own_subject_with_a_new_defaults_slug_is_left_alone(defaults):
    Subject.objects.create(slug="ashfall", name="Ashfall")
    for terms in (["ash"], ["tephra"]):
        defaults["ashfall"] = {"name": "Ashfall", "terms": terms, "parent": "ground"}
        follow_defaults()
    assert (subject("ashfall").terms, subject("ashfall").parent) == ([], None)


def test_a_new_parent_is_passed_over_if_it_would_close_a_circle(defaults):
    edit("damage", parent=subject("water"))
    defaults["water"]["parent"] = "building-damage"
    follow_defaults()
    assert subject("water").parent is None


def test_reports_are_read_again_only_when_something_has_changed(defaults, incident, analyse):
    report, _ = add_pasted_report(incident, "Situation report\n\nThe volcano has left tephra in Naples this week.")
    analyse()
    follow_defaults()
    assert not Job.objects.exists() and not report.claims.exists()
    defaults["ashfall"] = {"name": "Ashfall", "terms": ["tephra"], "parent": "ground"}
    follow_defaults()
    assert Job.objects.filter(stage="media.classify-all").exists()
    analyse()
    assert [claim.subject.slug for claim in report.claims.all()] == ["ashfall"]


def test_saving_a_default_in_the_admin_edits_none_of_its_lists(db):
    for stored in Subject.objects.all():
        for name, field in SubjectForm.declared_fields.items():
            assert field.clean("\r\n".join(getattr(stored, name))) == getattr(stored, name)
