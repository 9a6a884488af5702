import pytest
from spacy.lang.en import stop_words

from language.stems import Stems, stem
from language.words import STOP_WORDS, content_words


@pytest.mark.parametrize(
    "forms",
    [
        "collapse Collapsed collapsing", "tear tore torn", "bury buried", "snap snapped", "cave caved",
        "flood floods flooded #Flooding", "break broke broken", "rise rose risen", "pole poles", "child children",
        "building buildings", "person people", "kilometer kilometres", "tarball tarballs", "lahar lahars",
        "trap trapped traped", "stuck stucked",
    ],
)  # fmt: skip
def test_inflections_share_a_key(forms):
    assert len({stem(form) for form in forms.split()}) == 1


@pytest.mark.parametrize(
    "pair", ["power powerful", "build building", "house housing", "pole poll", "sever severe", "SOS so", "red ring"]
)
def test_other_words_do_not(pair):
    assert len({stem(form) for form in pair.split()}) == 2


def test_a_list_of_stems_holds_every_form_of_its_words():
    assert stem("fled") in Stems("evacuated") | Stems("fleeing") and stem("fleet") not in Stems("fleeing")


def test_content_words_are_those_that_say_what_happens():
    text = "@dana Lines are down and the shelter isn't full on Monday, more lines fell https://example.org/map"
    assert list(content_words(text).values()) == ["lines", "down", "shelter", "full", "fell"]


def test_the_stop_words_are_those_that_stored_classifiers_were_trained_without():
    assert STOP_WORDS == stop_words.STOP_WORDS
