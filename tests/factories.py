"""Small inputs for tests."""

import io
import itertools

import numpy as np
from django.contrib.auth.models import User
from PIL import Image

from incidents.models import Incident, Membership
from media.models import Item, Source
from vocabulary.models import Subject

_numbers = itertools.count(1)


def make_incident(**fields):
    number = next(_numbers)
    defaults = {"slug": f"storm-{number}", "name": f"Storm {number}", "area": ["US-FL"], "timezone": "America/New_York"}
    return Incident.objects.create(**defaults | fields)


def make_user(incident=None, role="responder", **fields):
    user = User.objects.create(**{"username": f"user-{next(_numbers)}"} | fields)
    if incident:
        Membership.objects.create(incident=incident, user=user, role=role)
    return user


def make_item(incident, *, subject=None, **fields):
    """A ready row with no file and no jobs. `subject` is a slug, given as a person's label."""
    if subject:
        found = Subject.objects.get(slug=subject)
        fields = {"subject": found, "subject_ids": [found.pk], "subject_source": Source.PERSON} | fields
    defaults = {"ref": f"item-{next(_numbers)}", "kind": Item.Kind.PHOTO, "status": Item.Status.READY}
    return Item.objects.create(incident=incident, **defaults | fields)


def make_picture(seed=0, size=(320, 240)):
    """Smooth blobs of colour, unlike those of any other seed."""
    blobs = np.random.default_rng(seed).integers(0, 256, (6, 8, 3), dtype=np.uint8)
    return Image.fromarray(blobs).resize(size, Image.Resampling.BICUBIC)


def encoded(picture, format="JPEG", **options):
    stream = io.BytesIO()
    picture.save(stream, format, **options)
    stream.seek(0)
    return stream
