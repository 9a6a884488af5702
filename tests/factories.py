"""Small inputs for tests."""

import io
import itertools

import av
import numpy as np
from django.contrib.auth.models import User
from PIL import Image
from PIL.ExifTags import IFD, Base

from incidents.models import Incident, Membership
from media.models import Item, Source
from subjects.models import Subject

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


def make_photo(seed=0, *, size=(320, 240), time=None, offset=None, position=None, orientation=None, format="JPEG"):
    """A photo's bytes, with the EXIF tags that a camera would write."""
    exif = Image.Exif()
    if orientation is not None:
        exif[Base.Orientation] = orientation
    if time:
        exif.get_ifd(IFD.Exif)[Base.DateTimeOriginal] = time
    if offset:
        exif.get_ifd(IFD.Exif)[Base.OffsetTimeOriginal] = offset
    if position:
        lat, lon = position
        exif.get_ifd(IFD.GPSInfo).update(
            {1: "NS"[lat < 0], 2: (abs(lat), 0.0, 0.0), 3: "EW"[lon < 0], 4: (abs(lon), 0.0, 0.0)}
        )
    return encoded(make_picture(seed, size), format, exif=exif.tobytes())


def make_video(path, *, seconds=1, rotation=0, tags=None, sound=False):
    """A clip that is red on its left and blue on its right before it is rotated."""
    pixels = np.zeros((120, 160, 3), np.uint8)
    pixels[:, :80, 0] = pixels[:, 80:, 2] = 255
    with av.open(path, "w", options={"movflags": "use_metadata_tags"}) as clip:
        clip.metadata.update(tags or {})
        stream = clip.add_stream("libx264", 2, {"preset": "ultrafast"}, width=160, height=120)
        stream.set_display_rotation(rotation)
        track = clip.add_stream("aac", 48000, layout="stereo") if sound else None
        for _ in range(2 * seconds):
            clip.mux(stream.encode(av.VideoFrame.from_ndarray(pixels, format="rgb24")))
        clip.mux(stream.encode())
        if track:
            silence = av.AudioFrame.from_ndarray(np.zeros((2, 48000 * seconds), np.float32), "fltp", "stereo")
            silence.sample_rate, silence.pts = 48000, 0
            clip.mux([*track.encode(silence), *track.encode()])
    return path
