import pytest
from hypothesis import given
from hypothesis import strategies as st

from language.numbers import find_numbers
from language.numerals import NUMERALS

SMALL = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen"
SMALL = ["", *SMALL.split(), "eighteen", "nineteen"]
TENS = ["", "", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
PIECES = [
    "1",
    "20",
    "300",
    "1,5",
    "2.000",
    "-",
    ",",
    "y",
    "e",
    "et",
    "and",
    "to",
    "a",
    "un",
    "half",
    "mil",
    "mille",
    "(7)",
]


def in_words(value):
    for size, name in [(10**6, "million"), (1000, "thousand"), (100, "hundred")]:
        if value >= size:
            rest = value % size
            return f"{in_words(value // size)} {name}{' and' * (0 < rest < 100)} {in_words(rest)}".strip()
    return SMALL[value] if value < 20 else f"{TENS[value // 10]}-{SMALL[value % 10]}".rstrip("-")


@given(st.integers(1, 10**9 - 1), st.sampled_from([",", " ", "\u202f", ".", "", "words"]))
def test_a_number_is_read_back_however_it_is_written(value, style):
    written = in_words(value) if style == "words" else f"{value:,}".replace(",", style)
    assert [number.value for number in find_numbers(f"Officials say {written} people left.")] == [value]


@pytest.mark.parametrize(
    ("language", "text", "value", "bound"),
    [
        ("en", "at least 1.25 million", 1_250_000, "at least"),
        ("en", "an estimated 3.6k", 3600, "about"),
        ("en", "500+", 500, "at least"),
        ("en", "up to two dozen", 24, "up to"),
        ("en", "3 to 4 million", 3_000_000, "at least"),
        ("en", "20-30", 20, "at least"),
        ("en", "1,20,000", 120_000, ""),
        ("en", "half a million", 500_000, ""),
        ("en", "six (6)", 6, ""),
        ("es", "más de 3 mil 400", 3400, "at least"),
        ("es", "unos mil", 1000, "about"),
        ("es", "treinta y dos", 32, ""),
        ("es", "1,5 millones", 1_500_000, ""),
        ("es", "una veintena", 20, "about"),
        ("fr", "près de 1 200", 1200, "about"),
        ("fr", "quatre-vingt-dix-sept", 97, ""),
        ("fr", "soixante et onze", 71, ""),
        ("fr", "plus de trois mille deux cents", 3200, "at least"),
        ("pt", "duzentos e trinta e um", 231, ""),
        ("pt", "pelo menos 1,2 mil", 1200, "at least"),
    ],
)
def test_a_number_keeps_its_hedge(language, text, value, bound):
    assert [(number.value, number.bound) for number in find_numbers(text, language)] == [(value, bound)]


@pytest.mark.parametrize(("language", "text"), [("es", "1.234,6"), ("en", "1,234.6"), ("fr", "1 234,6")])
def test_a_fraction_is_rounded_and_marked(language, text):
    assert [(number.value, number.is_whole) for number in find_numbers(text, language)] == [(1235, False)]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        *(("en", text) for text in ["on 3 May 2030", "40 per cent", "US$ 12", "Category 5", "at 14:30", "COVID-19"]),
        *(("en", text) for text in ["a 7-year-old", "as reported.[12]", "once the water fell", "a man"]),
        ("es", "el 12 de mayo de 2030, millones de personas"),
        ("fr", "le 3 août 2030, des centaines de maisons"),
        ("pt", "a casa dos pais, há 3 dias"),
    ],
)
def test_what_is_no_count_is_left_out(language, text):
    assert find_numbers(text, language) == ()


def test_a_list_that_lost_its_line_breaks_keeps_its_numbers():
    assert [number.value for number in find_numbers("Losses- 3 dead- 40 injured1,250 homeless")] == [3, 40, 1250]


@given(st.lists(st.sampled_from(PIECES), max_size=30), st.sampled_from(list(NUMERALS)))
def test_numbers_come_in_order_and_never_overlap(pieces, language):
    edges = [edge for n in find_numbers(" ".join(pieces), language, articles=True) for edge in (n.start, n.end)]
    assert edges == sorted(edges)
