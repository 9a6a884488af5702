import colorsys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from media.vision import hashing
from media.vision.colours import COLOURS, colour_shares
from media.vision.spcpe import object_locations
from tests.factories import encoded, make_picture


@pytest.mark.parametrize(
    ("rgb", "name"),
    [
        ((255, 0, 0), "red"),
        ((255, 0, 30), "red"),
        ((255, 128, 0), "red-yellow"),
        ((255, 255, 0), "yellow"),
        ((0, 255, 0), "green"),
        ((0, 255, 255), "green-blue"),
        ((0, 0, 255), "blue"),
        ((255, 0, 255), "purple"),
        ((255, 0, 128), "purple-red"),
        ((0, 0, 40), "black"),
        ((110, 110, 110), "black"),
        ((150, 150, 150), "white"),
    ],
)
def test_a_plain_colour_gets_its_usual_name(rgb, name):
    assert colour_shares(Image.new("RGB", (4, 4), rgb))[COLOURS.index(name)] == 1


def test_shares_agree_with_naming_each_pixel_in_turn():
    def name(pixel):
        hue, saturation, value = colorsys.rgb_to_hsv(*(pixel / 255))
        if value < 0.2 or (saturation < 0.15 and value < 0.5):
            return 0
        return (
            1
            if saturation < 0.15
            else 2 + sum(hue * 360 >= s for s in (15, 45, 75, 105, 165, 195, 255, 285, 315, 345)) % 10
        )

    picture = make_picture(3, (64, 48))
    names = [name(pixel) for pixel in np.asarray(picture).reshape(-1, 3)]
    assert colour_shares(picture) == pytest.approx(np.bincount(names, minlength=12) / len(names), abs=0.01)


def scene(cell, side, level, seed):
    """A square on a noisy background that brightens from left to right."""
    grey = np.tile(np.linspace(90, 160, 120), (120, 1))
    top, left = (int(np.clip(20 + 40 * part - side // 2, 2, 118 - side)) for part in divmod(cell, 3))
    grey[top : top + side, left : left + side] = level
    return Image.fromarray((grey + np.random.default_rng(seed).normal(0, 4, grey.shape)).clip(0, 255).astype(np.uint8))


@given(st.integers(0, 8), st.integers(38, 50), st.sampled_from([20, 50, 200, 240]), st.integers(0, 99))
def test_an_object_sets_the_cell_of_its_centre_and_no_other(cell, side, level, seed):
    assert list(np.flatnonzero(object_locations(scene(cell, side, level, seed)))) == [cell]


def test_a_small_object_and_a_blank_picture_set_no_cell():
    assert not object_locations(scene(4, 20, 240, 0)).any()
    assert not object_locations(Image.new("L", (50, 50), 77)).any()


@given(st.integers(0, 1000), st.integers(30, 90))
def test_the_hash_survives_a_chat_app_and_tells_pictures_apart(seed, quality):
    picture = make_picture(seed)
    forwarded = Image.open(encoded(picture.resize((160, 120)), quality=quality))
    assert hashing.are_close(hashing.perceptual_hash(picture), hashing.perceptual_hash(forwarded))
    assert not hashing.are_close(hashing.perceptual_hash(picture), hashing.perceptual_hash(make_picture(seed + 1)))


@given(st.integers(0, 2**hashing.BITS - 1), st.sets(st.integers(0, hashing.BITS - 1), max_size=4))
def test_hashes_within_four_bits_share_a_band(first, flipped):
    assert set(hashing.bands(first)) & set(hashing.bands(first ^ sum(1 << bit for bit in flipped)))


def test_a_blank_picture_has_no_hash():
    assert hashing.perceptual_hash(Image.new("RGB", (64, 64), "black")) is None
