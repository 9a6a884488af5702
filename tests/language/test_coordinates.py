import pytest

from language.coordinates import parse_degrees


@pytest.mark.parametrize(
    "text",
    [
        "-81.79", "-81,79", "−81.79", "81.79 W", "w81.79°", "81°47'24\"W", "-81 47.4", "-8.179E+01", "81:47:24 west",
        "81d47'24'W", "(81.79)", "81.79-", "'- 81.79",
    ],
)  # fmt: skip
def test_degrees_are_read_however_they_are_typed(text):
    assert parse_degrees(text) == pytest.approx(-81.79)


@pytest.mark.parametrize("text", ["", "north", "1.2.3", "81°75'", "nan", "inf"])
def test_what_is_not_degrees_is_not_guessed(text):
    assert parse_degrees(text) is None
