"""The subject tree that a new installation starts with."""

import tomllib
from importlib import resources
from typing import Any

from django.db import transaction

from subjects.models import Subject


def default_subjects() -> dict[str, dict[str, Any]]:
    """Each subject's fields by slug, parents first. Looks and words are kept in a file each."""
    subjects: dict[str, dict[str, Any]] = {}
    for name in ("subjects.toml", "subject_terms.toml"):
        for slug, fields in tomllib.loads((resources.files("subjects") / "data" / name).read_text("utf-8")).items():
            subjects.setdefault(slug, {}).update(fields)
    return subjects


@transaction.atomic
def plant_default_tree(**_: Any) -> None:
    """Only into an empty table: after that the tree is the admins'."""
    if Subject.objects.exists():
        return
    planted: dict[str, Subject] = {}
    for slug, fields in default_subjects().items():
        parent = planted[fields["parent"]] if fields.get("parent") else None
        planted[slug] = Subject.objects.create(slug=slug, **fields | {"parent": parent})
