"""The default subject tree, and bringing an installation's own tree up to it without undoing an admin's edits."""

import json
import tomllib
import zlib
from importlib import resources
from typing import Any

from django.db import transaction

from core.jobs.registry import INSTALLATION, followers
from core.models import Job
from incidents import history
from incidents.models import Incident
from subjects.events import SUBJECTS_CHANGED
from subjects.models import TERMS_IN, Default, Subject
from subjects.terms.tree import ancestors

FIELDS: dict[str, Any] = {f.name: f for f in Subject._meta.fields if f.name not in ("id", "slug", "updated_at")}


def default_subjects() -> dict[str, dict[str, Any]]:
    """Each subject's fields by slug, parents first. Looks, and the words of each language, are kept in a file each."""
    subjects: dict[str, dict[str, Any]] = {}
    for name in ("subjects.toml", "subject_terms.toml"):
        for slug, fields in _read(name).items():
            subjects.setdefault(slug, {}).update(fields)
    for language, field in TERMS_IN.items():
        for slug, terms in _read(f"subject_terms.{language}.toml").items():
            subjects[slug][field] = terms
    return subjects


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((resources.files("subjects") / "data" / name).read_text("utf-8"))


@transaction.atomic
def follow_defaults(**_: Any) -> None:
    """Add the new defaults, and update each field that still has its earlier default value."""
    defaults, received = default_subjects(), Default.objects.select_related("subject").in_bulk()
    is_upgrade, has_changed = bool(received), False
    for slug, given in defaults.items():
        parent = given.get("parent")
        while parent and not received[parent].subject:  # it is gone, so the next one up stands in
            parent = defaults[parent].get("parent")
        wanted = {name: given.get(name, field.get_default()) for name, field in FIELDS.items()}
        wanted["parent"] = parent and received[parent].subject_id
        checksums = {name: checksum(value) for name, value in wanted.items()}
        default = received.setdefault(slug, Default(slug))
        if default.checksums == checksums:
            continue
        if not default.checksums and not Subject.objects.filter(slug=slug).exists():
            default.subject = Subject(slug=slug)
        if default.subject and (after := _due(default.subject, default.checksums, wanted)):
            _apply(default.subject, after, is_recorded=is_upgrade)
            has_changed = True
        default.checksums = checksums
        default.save()
    if has_changed and Incident.objects.exists():
        for follower in followers[SUBJECTS_CHANGED]:  # not `announce`, as no broker runs yet; the sweep finds them
            Job.objects.create(
                stage=follower.stage, scope=INSTALLATION, target=INSTALLATION, priority=Job.Priority.BULK
            )


def checksum(value: Any) -> int:
    """These are stored, so the formula must stay. 1 and 1.0 agree."""
    return zlib.crc32(json.dumps(float(value) if type(value) is int else value).encode())


def _due(subject: Subject, earlier: dict[str, int], wanted: dict[str, Any]) -> dict[str, Any]:
    """The new values of the fields that nobody has edited."""
    due = {}
    for name, field in FIELDS.items():
        value = field.value_from_object(subject)
        if value != wanted[name] and checksum(value) == earlier.get(name, checksum(field.get_default())):
            due[name] = wanted[name]
    if due.get("parent") and subject.pk in ancestors(Subject.objects.values_list("pk", "parent"))[due["parent"]]:
        del due["parent"]  # an admin has moved the new parent under it
    return due


def _apply(subject: Subject, after: dict[str, Any], *, is_recorded: bool) -> None:
    before = {name: FIELDS[name].value_from_object(subject) for name in after} if subject.pk else None
    for name, value in after.items():
        setattr(subject, FIELDS[name].attname, value)
    subject.save(update_fields=[*after, "updated_at"] if before else None)
    if is_recorded:
        history.record(None, None, "took a new default", subject, before, after)
