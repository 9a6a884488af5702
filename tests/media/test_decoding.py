import io
from datetime import UTC, datetime

import av
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageOps
from PIL.ExifTags import Base

from core import limits
from core.errors import Refused, TooLarge
from media.decoding.formats import is_video, open_photo
from media.decoding.metadata import photo_capture, video_capture
from media.decoding.photos import decode_photo
from media.decoding.videos import decode_video, write_playable
from tests.factories import encoded, make_photo, make_picture, make_video

FORMATS = ["JPEG", "PNG", "HEIF", "WEBP", "AVIF", "TIFF"]


@pytest.fixture
def decode(tmp_path):
    def decode(stream):
        (tmp_path / "photo").write_bytes(stream.getvalue())
        return decode_photo(tmp_path / "photo")

    return decode


def difference(first, second):
    return np.abs(np.asarray(first, dtype=float) - np.asarray(second, dtype=float)).mean()


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("orientation", range(9))
def test_every_format_and_orientation_comes_out_upright_exactly_once(decode, format, orientation):
    stored = make_picture(size=(96, 64))
    stored.getexif()[Base.Orientation] = orientation
    upright = ImageOps.exif_transpose(stored)
    decoded = decode(make_photo(size=(96, 64), orientation=orientation, format=format))
    assert (decoded.width, decoded.height) == upright.size
    assert difference(decoded.frames[0], upright) < 8


def test_a_48_megapixel_photo_is_within_the_limits_and_keeps_its_size(decode):
    decoded = decode(encoded(Image.new("L", (8000, 6000), 90)))
    assert (decoded.width, decoded.height) == (8000, 6000)
    assert 1000 <= decoded.frames[0].width <= 1280


def test_a_picture_past_the_limit_is_refused_by_name_from_its_header(monkeypatch):
    monkeypatch.setattr(limits, "PICTURE_PIXELS", 1_000_000)
    with pytest.raises(TooLarge, match="limit of 1 megapixels"):
        open_photo(io.BytesIO(encoded(Image.new("1", (2000, 2000)), "PNG").read(100)))


def test_deep_grey_transparent_and_print_colours_look_as_they_should(decode):
    ramp = Image.fromarray(np.tile(np.linspace(0, 65535, 64).astype(np.uint16), (8, 1)))
    assert np.asarray(decode(encoded(ramp, "PNG")).frames[0]).mean() == pytest.approx(127, abs=2)
    assert decode(encoded(Image.new("RGBA", (8, 8)), "PNG")).frames[0].getpixel((0, 0)) == (255, 255, 255)
    assert difference(decode(encoded(make_picture().convert("CMYK"))).frames[0], make_picture()) < 5


@pytest.mark.parametrize("format", FORMATS)
def test_a_photo_that_was_cut_short_is_refused_with_a_cause(decode, format):
    whole = make_photo(format=format).getvalue()
    with pytest.raises(Refused, match="damaged"):
        decode(io.BytesIO(whole[: len(whole) * 2 // 3]))


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ((26.5, -81.9), (26.5, -81.9)),
        ((0, 0), None),
        ((0, 32.5), (0, 32.5)),
        ((-33.9, 0), (-33.9, 0)),
        ((95, 10), None),
    ],
)
def test_only_a_possible_position_other_than_zero_zero_is_read(written, read):
    assert photo_capture(Image.open(make_photo(position=written))).position == read


@pytest.mark.parametrize(
    ("time", "offset", "read"),
    [
        ("2026:09:30 14:05:00", None, "2026-09-30T14:05:00"),
        ("2026:09:30 14:05:00", "-04:00", "2026-09-30T14:05:00-04:00"),
        ("2026:09:30 14:05:00", "   :  ", "2026-09-30T14:05:00"),
        ("0000:00:00 00:00:00", None, None),
        ("1970:01:01 00:00:12", None, None),
    ],
)
def test_the_cameras_time_is_read_unless_its_clock_was_never_set(time, offset, read):
    found = photo_capture(Image.open(make_photo(time=time, offset=offset))).time
    assert (found and found.isoformat()) == read


def test_time_and_position_are_read_from_xmp_and_the_time_of_an_edit_is_not():
    xmp = b'<x exif:DateTimeOriginal="2026-09-30T14:05:00" exif:GPSLatitude="26,30N"><exif:GPSLongitude>81,45W</></x>'
    capture = photo_capture(Image.open(encoded(make_picture(), xmp=xmp)))
    assert (capture.time, capture.position) == (datetime(2026, 9, 30, 14, 5), (26.5, -81.75))
    edited = Image.Exif()
    edited[Base.DateTime] = "2026:10:05 09:00:00"
    assert photo_capture(Image.open(encoded(make_picture(), exif=edited))).time is None


@given(st.lists(st.tuples(st.integers(6, 190), st.integers(0, 255)), max_size=6))
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_damaged_exif_never_costs_the_photo(damage):
    exif = bytearray(Image.open(make_photo(time="2026:09:30 14:05:00", position=(26.5, -81.9))).info["exif"])
    for at, byte in damage:
        exif[at % len(exif)] = byte
    capture = photo_capture(Image.open(encoded(make_picture(size=(8, 8)), exif=bytes(exif))))
    assert capture.position is None or abs(capture.position[0]) <= 90


def test_a_two_minute_phone_clip_is_upright_with_its_time_and_position(tmp_path):
    tags = {
        "com.apple.quicktime.location.ISO6709": "+26.4527-081.9501+002.0/",
        "com.apple.quicktime.creationdate": "2026-09-30T14:05:00-0400",
    }
    path = make_video(tmp_path / "clip.mov", seconds=120, rotation=-90, tags=tags)
    decoded = decode_video(path)
    assert is_video(io.BytesIO(path.read_bytes())) and not is_video(make_photo(format="HEIF"))
    assert (decoded.width, decoded.height, round(decoded.duration), len(decoded.frames)) == (120, 160, 120, 3)
    assert decoded.frames[0].getpixel((60, 10))[0] > 200  # turned clockwise, so the red side is on top
    assert decoded.capture.position == (26.4527, -81.9501)
    assert decoded.capture.time.isoformat() == "2026-09-30T14:05:00-04:00"


def test_a_videos_standard_time_is_utc_and_its_unset_clock_is_no_time():
    capture = video_capture({"creation_time": "2026-09-30T18:05:00.000000Z"})
    assert (capture.time, capture.is_utc_only) == (datetime(2026, 9, 30, 18, 5, tzinfo=UTC), True)
    assert video_capture({"creation_time": "1904-01-01T00:00:00.000000Z"}).time is None


def test_the_copy_for_browsers_keeps_picture_and_sound_but_no_tags(tmp_path):
    path = make_video(tmp_path / "clip.mp4", rotation=-90, sound=True, tags={"location": "+26.4527-081.9501/"})
    write_playable(path, tmp_path / "copy")
    assert b"26.4527" in path.read_bytes() and b"26.4527" not in (tmp_path / "copy").read_bytes()
    assert difference(decode_video(tmp_path / "copy").frames[0], decode_video(path).frames[0]) < 5
    with av.open(tmp_path / "copy") as copy:
        assert [stream.codec_context.name for stream in copy.streams] == ["h264", "aac"]


def test_a_video_that_was_cut_short_is_refused_with_a_cause(tmp_path):
    path = make_video(tmp_path / "clip.mp4")
    path.write_bytes(path.read_bytes()[:600])
    with pytest.raises(Refused, match="damaged"):
        decode_video(path)
