import io
from datetime import UTC, datetime

import pytest
from django.core.files.storage import default_storage
from PIL import Image

from core import limits
from core.errors import Conflict, Refused, TooLarge
from media.models import Item, Source
from media.renditions import Rendition
from media.services.intake import add_item, add_items
from media.submissions import Submission
from tests.factories import encoded, make_photo, make_user, make_video

TAMPA = (27.95, -82.46)
PENSACOLA = (30.42, -87.22)  # an hour behind the rest of Florida


def photo(seed=0, name="IMG_0001.JPG", exif=None, **fields):
    return Submission(file=make_photo(seed, **exif or {}), file_name=name, **fields)


@pytest.fixture
def analysed(incident, analyse):
    def analysed(submission):
        item = add_item(incident, submission).item
        analyse(failing=True)
        return Item.objects.get(pk=item.pk)

    return analysed


def test_the_original_is_stored_untouched_before_any_analysis(incident):
    item = add_item(incident, photo()).item
    assert item.status == "pending"
    assert default_storage.open(item.original).read() == make_photo().read()
    assert item.sha256 in item.original


def test_sending_the_same_thing_again_adds_nothing(incident):
    first, again = (add_item(incident, photo(caption="Roof")) for _ in range(2))
    assert (first.created, again.created, again.item.pk) == (True, False, first.item.pk)


def test_two_phones_may_both_write_the_same_file_name(incident):
    refs = [add_item(incident, photo(seed)).item.ref for seed in (1, 2, 2, 1)]
    assert refs[0] == refs[3] == "IMG_0001.JPG" != refs[1] == refs[2]


def test_a_ref_reused_for_other_content_is_a_conflict_only_for_the_same_sender(incident):
    sender = make_user(incident)
    add_item(incident, photo(1, ref="a"), sender)
    with pytest.raises(Conflict):
        add_item(incident, photo(2, ref="a"), sender)
    with pytest.raises(Conflict, match="caption"):
        add_items(incident, [photo(1, ref="a", caption="One")], sender)
        add_item(incident, photo(1, ref="a", caption="Two"), sender)
    assert add_item(incident, photo(2, ref="a"), make_user(incident)).created


def test_equal_text_under_different_refs_is_two_messages_and_under_none_is_one(incident):
    add_items(incident, [Submission(ref=ref, caption="Help") for ref in ("a", "b", "", "")])
    assert incident.items.count() == 3


def test_a_bad_file_is_refused_alone(incident):
    outcomes = add_items(incident, [Submission(file=io.BytesIO(b"not a picture"), file_name="a.jpg"), photo()])
    assert isinstance(outcomes[0], Refused) and outcomes[1].created


def test_a_photo_cut_short_is_kept_with_its_cause_and_its_neighbours_are_analysed(incident, analyse):
    whole = make_photo(1, size=(1600, 1200), format="PNG").read()
    add_items(incident, [Submission(file=io.BytesIO(whole[:5000]), file_name="cut.png"), photo(2)])
    analyse(failing=True)
    cut, other = incident.items.order_by("id")
    assert (cut.status, other.status) == ("failed", "ready")
    assert cut.error and default_storage.exists(cut.original)


def test_a_48_megapixel_photo_and_a_two_minute_clip_are_within_the_limits(analysed, tmp_path):
    large = analysed(Submission(file=encoded(Image.new("L", (8000, 6000), 90)), file_name="large.jpg"))
    assert (large.status, large.width, large.height) == ("ready", 8000, 6000)
    with make_video(tmp_path / "clip.mp4", seconds=120).open("rb") as stream:
        clip = analysed(Submission(file=stream, file_name="clip.mp4"))
    assert (clip.status, clip.kind, round(clip.duration), clip.is_playable) == ("ready", "video", 120, True)


def test_a_refusal_names_the_limit(incident, monkeypatch):
    monkeypatch.setattr(limits, "PICTURE_PIXELS", 1_000_000)
    with pytest.raises(TooLarge, match="limit of 1 megapixel"):
        add_item(incident, photo(exif={"size": (1200, 1000)}))
    with pytest.raises(TooLarge, match="20,000 characters"):
        add_item(incident, Submission(caption="x" * 20_001))


def test_browsers_get_an_upright_jpeg_with_no_metadata(analysed):
    item = analysed(photo(name="a.heic", exif={"orientation": 6, "position": TAMPA, "format": "HEIF"}))
    for rendition in (Rendition.DISPLAY, Rendition.THUMBNAIL):
        picture = Image.open(default_storage.open(rendition.key(item)))
        assert (picture.format, picture.size, dict(picture.getexif())) == ("JPEG", (240, 320), {})
    assert (item.width, item.height) == (240, 320)


@pytest.mark.parametrize(
    ("exif", "local_time", "assumed"),
    [
        ({"offset": "+02:00", "position": TAMPA}, "2026-10-09T08:00:00+02:00", False),
        ({"position": PENSACOLA}, "2026-10-09T08:00:00-05:00", True),
        ({}, "2026-10-09T08:00:00-04:00", True),
    ],
)
def test_a_camera_time_takes_its_own_offset_or_its_positions_or_the_incidents(analysed, exif, local_time, assumed):
    item = analysed(photo(exif={"time": "2026:10:09 08:00:00"} | exif))
    assert (item.local_time.isoformat(), item.zone_assumed) == (local_time, assumed)


def test_a_photo_with_no_time_is_not_given_the_time_of_upload(analysed):
    assert analysed(photo()).taken_at is None


@pytest.mark.parametrize(("gps", "kept"), [((0.0, 0.0), (None, None)), ((0.0, 32.5), (0.0, 32.5))])
def test_gps_of_exactly_zero_zero_is_no_position(analysed, gps, kept):
    item = analysed(photo(exif={"position": gps}))
    assert (item.lat, item.lon) == kept


def test_position_and_time_may_come_as_fields_and_outrank_the_files(analysed):
    time = datetime(2026, 10, 9, 12, tzinfo=UTC)
    item = analysed(photo(exif={"position": PENSACOLA, "time": "2020:01:01 00:00:00"}, position=TAMPA, taken_at=time))
    assert ((item.lat, item.lon), item.taken_at, item.place.name) == (TAMPA, time, "Tampa")
    assert item.position_source == item.time_source == Source.SENDER
