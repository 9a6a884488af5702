import pytest
from hypothesis import given
from hypothesis import strategies as st

from language.sentences import sentences


@pytest.mark.parametrize(
    "expected",
    [
        ["Gov. Ruiz closed St. Mary bridge.", "It reopens at 6 a.m. May 3, she said."],
        ["Ft. Myers and U.S. Highway 41 flooded.", "40 homes are cut off!", "“We wait,” one said."],
        ["Trees fell on Main St.", "The road is shut."],
        ["Approx. 40 wait on Hwy. 9 and Oak Ave.", "Crews are coming."],
        ["The toll rose to 12.", "$3 million went to food, tents etc. for families."],
        ["bridge is down.", "we are on the roof"],
    ],
)
def test_a_full_stop_ends_a_sentence_unless_it_ends_an_abbreviation(expected):
    text = " ".join(expected)
    assert [text[start:end] for start, end in sentences(text)] == expected


def test_blank_lines_and_cells_end_sentences_and_long_ones_are_cut_at_commas():
    text = "Ward A.\n\nwater is short | Alton, Bexley, Corby"
    assert [text[start:end] for start, end in sentences(text, 15)] == [
        "Ward A.", "water is short", "Alton, Bexley,", " Corby",
    ]  # fmt: skip
    assert list(sentences(text, at_bars=False)) == [(0, 7), (9, len(text))]


@given(st.lists(st.sampled_from([*"aA1.,|” \n", "St. ", "The "])).map("".join), st.integers(1, 20))
def test_sentences_are_in_order_within_the_limit_and_lose_no_letter(text, longest):
    spans = list(sentences(text, longest))
    bounds = [bound for span in spans for bound in span]
    assert bounds == sorted(bounds) and all(end - start <= longest for start, end in spans)
    kept = "".join(text[start:end] for start, end in spans)
    assert list(filter(str.isalnum, kept)) == list(filter(str.isalnum, text))
