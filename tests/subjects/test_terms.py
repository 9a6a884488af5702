"""The notation of terms, and terms and synonyms that admins add."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import Refused
from language import wordnet
from language.parsing import parse
from subjects.default_tree import default_subjects
from subjects.finding import find_subjects
from subjects.models import Subject
from subjects.terms.matching import SubjectMatcher
from subjects.terms.notation import parse_term


def words_found(text, *terms):
    mentions = SubjectMatcher({1: map(parse_term, terms)}, {}).find(parse([text])[0])
    return [" ".join(text[start:end] for start, end in mention.words) for mention in mentions]


@pytest.mark.parametrize(
    ("text", "terms", "expected"),
    [
        ("The gale tore off two roofs.", ["roof torn off"], ["tore off roofs"]),
        ("Two boats and a ferry sank.", ["boat/ferry sink"], ["boats sank", "ferry sank"]),
        ("The boat left before the crane sank.", ["boat sink"], []),
        ("Sea-walls were breached.", ['"sea wall" breach'], ["Sea-walls breached"]),
        ("The wall by the sea was breached.", ['"sea wall" breach'], []),
        ("Ash fell on Ash Wednesday.", ["ash", '-"ash wednesday"'], ["Ash"]),
        ("The toy boat sank.", ["boat sink", '-"toy boat"'], []),
        ("The boat sank in a film.", ["boat sink", "-boat sink film"], []),
        ("The boat sank in a gale.", ["boat sink", "-boat sink film"], ["boat sank"]),
    ],
)
def test_a_terms_words_must_be_said_of_each_other(text, terms, expected):
    assert words_found(text, *terms) == expected


@pytest.mark.parametrize(("term", "cause"), [('"sea wall', "quote"), ("the of", "no word"), ("x " * 9, "more than 8")])
def test_a_faulty_term_is_refused_with_its_cause(term, cause):
    with pytest.raises(Refused, match=cause):
        parse_term(term)


@given(st.text(alphabet='ab /"-“é1', max_size=20))
def test_any_term_is_refused_or_has_words_in_every_part(text):
    try:
        term = parse_term(text)
    except Refused:
        return
    assert term.parts and all(part and all(part) for part in term.parts)


def test_every_default_term_is_well_formed():
    assert all(parse_term(term).parts for fields in default_subjects().values() for term in fields["terms"])


def test_an_edited_subject_is_found_at_once_and_displaces_its_branch(db):
    docs = parse(["The silo is on fire.", "Lava reached the town."])
    fire = Subject.objects.get(slug="fire")
    assert [[one.subject_id for one in found] for found in find_subjects(docs)] == [[fire.pk], []]
    silo = Subject.objects.create(slug="silo-fire", name="Silo fire", parent=fire, terms=['silo "on fire"'])
    lava = Subject.objects.create(slug="lava-flow", name="Lava flow", synonyms=["lava"])
    assert [[one.subject_id for one in found] for found in find_subjects(docs)] == [[silo.pk], [lava.pk]]


@pytest.mark.slow
def test_the_default_synonyms_are_wordnets_words_for_the_chosen_senses():
    for fields in default_subjects().values():
        assert set(fields.get("synonyms", ())) <= set(wordnet.words_of(fields.get("senses", [])))
    senses = {sense.name: sense.words for sense in wordnet.suggest("landslide")}
    assert "landslip" in senses["landslide.n.02"] and "landslip" not in senses["landslide.n.01"]
    with pytest.raises(Refused, match="no sense"):
        wordnet.words_of(["flood.n.99"])
