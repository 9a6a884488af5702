"""The real network, on sentences that are not among its examples."""

import re
from random import Random

import pytest

from language import multilingual
from language.measures import OwnMeasure
from language.reader import Disaster, may_count, read
from teaching.drawing import draw, examples


def marked(text, language="en"):
    """The reading of a text, and the spans that it has in angle brackets."""
    spans = [(m.start() - 2 * at, m.end() - 2 * at - 2) for at, m in enumerate(re.finditer("<.*?>", text))]
    return read(re.sub("[<>]", "", text), language), *spans


@pytest.mark.parametrize(
    ("language", "text", "stance"),
    [
        ("en", "No <flooding> in Alton.", "denied"),
        ("en", "door won't open me and my son <trapped> in the garage", "stated"),
        ("en", "Nobody was injured when the <landslide> came down.", "stated"),
        ("en", "The <evacuation order> was lifted at dawn.", "ended"),
        ("en", "The <curfew> has not yet been lifted.", "stated"),
        ("en", "Forecasters expect <flash floods> along the coast tomorrow.", "forecast"),
        ("en", "The town was <flooded> twelve years ago.", "earlier"),
        ("en", "Never drive through <flooded streets>.", "unclaimed"),
        ("es", "No se han producido <inundaciones> en la capital.", "denied"),
        ("fr", "Le <couvre-feu> a été levé ce matin.", "ended"),
        ("pt", "Há risco de <deslizamentos> na serra.", "forecast"),
    ],
)
def test_a_span_has_its_stance(language, text, stance):
    reading, span = marked(text, language)
    assert reading.stance(span) == stance


@pytest.mark.parametrize(
    ("language", "text", "counts"),
    [
        ("en", "The slide killed 14 and wrecked 60 homes and 3 bridges.", [(14, "dead"), (60, "homes-destroyed")]),
        ("en", "A cyclist drowned near a bridge.", [(1, "dead")]),
        ("es", "El alud dejó nueve muertos y 2 mil 300 damnificados.", [(9, "dead"), (2300, "affected")]),
        ("fr", "La crue a fait douze blessés et 1 200 sans-abri.", [(12, "injured"), (1200, "displaced")]),
        ("pt", "Há 31 desaparecidos e 1.450 casas danificadas.", [(31, "missing"), (1450, "homes-damaged")]),
    ],
)
def test_a_number_has_what_it_counts(language, text, counts):
    assert [(counted.number.value, counted.measure) for counted in read(text, language).counts()] == counts


def test_a_short_sentence_leans_on_the_one_before():
    assert [counted.measure for counted in read("310 destroyed", "en", "Housing").counts()] == ["homes-destroyed"]
    assert read("310 destroyed", "en", "Schools").counts() == []


def test_a_managers_measure_takes_the_number_that_its_words_belong_to():
    own = [OwnMeasure("outages", ("customers without power",)), OwnMeasure("burnt", ("acres burned",))]
    reading = read("Some 8,200 customers are without power and the fire has burned 950 acres.")
    assert [(one.number.value, one.measure) for one in reading.counts(own)] == [(8200, "outages"), (950, "burnt")]


def test_a_span_is_tied_to_its_own_place():
    reading, speaker, first, here, second, there = marked(
        "Officials in <Dover> said <12> people died in <Alton> and <5> in <Brigg>."
    )
    assert [reading.is_at(first, place) for place in (speaker, here, there)] == [False, True, False]
    assert [reading.is_at(second, place) for place in (speaker, here, there)] == [False, False, True]


def test_what_is_tied_to_another_storm_or_an_earlier_year_is_earlier():
    disaster = Disaster.of("Hurricane Vera report 2", ["Storm Impacts", "Hurricane Opal hit too."], 2030)
    assert disaster.storms == {"vera"}
    assert [disaster.is_other(heading) for heading in ("Storm Impacts", "Hurricane Opal")] == [False, True]
    texts = ["Hurricane Vera killed <9>.", "Hurricane Opal killed <9>.", "In 2021 floods killed <9> people."]
    assert [disaster.stance(*marked(text)) for text in texts] == ["stated", "earlier", "earlier"]


@pytest.mark.parametrize("text", ["", " ", "\u200b", "😀", "İ" * 50 + " 3 DEAD", "12 dead, " * 2000])
def test_odd_text_is_read_without_fail(text):
    reading = read(text)
    assert reading.stance((0, len(text)))
    assert all(text[slice(*counted.span)].isdigit() for counted in reading.counts())


def test_the_cues_let_through_the_examples_that_count_a_measure():
    chance = Random(0)
    drawn = [draw(example, chance) for example in examples()]
    counting = [one for one in drawn if any(mark.label("counted") for mark in one.marks if mark.kind == "number")]
    stopped = [one.text for one in counting if not may_count(one.text, one.language, before=one.before)]
    assert len(stopped) < 0.01 * len(counting), stopped
    assert not may_count("Stay safe out there, 3 more hours of rain")


def test_a_sentence_lies_nearer_to_its_translation_than_to_another():
    english, spanish, other = multilingual.embed(["The bridge fell down", "El puente se cayó", "We need baby food"])
    assert english @ spanish > 0.8 > 0.3 > english @ other
