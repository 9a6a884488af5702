import numpy as np
import pytest
from PIL import Image

from tests.factories import make_picture

NOISE = Image.fromarray(np.random.default_rng(0).integers(0, 256, (64, 64, 3), dtype=np.uint8))


@pytest.mark.parametrize(
    "picture", [NOISE, make_picture(), Image.new("RGB", (99, 99)), Image.new("RGB", (9, 9), "orange")]
)
def test_a_picture_of_nothing_gets_no_absurd_label(classified, picture):
    item = classified(picture=picture)
    assert (item.subject, item.subject_ids, item.subject_source) == (None, [], "machine")


def test_a_clear_caption_carries_an_unclear_picture(classified):
    item = classified("Floodwater on Main Street", make_picture())
    assert item.slugs == ["flooding"]
    assert (item.explanation["path"], item.explanation["words"]) == (["Water", "Flooding"], ["Floodwater"])


def test_a_denial_in_the_caption_gives_the_picture_no_subject(classified):
    assert classified("No flooding on Main Street", make_picture()).slugs == []


def test_a_picture_can_have_several_subjects(classified):
    assert set(classified("A flooded street and a collapsed house", make_picture()).slugs) == {
        "flooding",
        "building-damage",
    }


def test_a_persons_label_is_never_overwritten(classified):
    assert classified("Floodwater on Main Street", make_picture(), subject="drought").slugs == ["drought"]
    assert classified("Floodwater on Main Street", make_picture(), subject_source="person").slugs == []
