import pytest


@pytest.mark.parametrize(
    ("text", "slugs"),
    [
        ("Floodwater on Main Street", ["flooding"]),
        ("The street is flooded and power lines are down", ["flooding", "power-damage"]),
        ("No power and the street is flooded", ["power-damage", "flooding"]),
        ("No flooding here, but a tree fell across the road", ["fallen-trees"]),
        ("We can't leave because the house is flooded", ["flooding"]),
        ("Can someone help, we are trapped in the attic?", ["rescue-needed"]),
        ("door won't open me and my son trapped in the garage", ["rescue-needed"]),
        ("The village has been flooded since 9 May", ["flooding"]),
        ("calle inundada y un arbol caido", ["flooding", "fallen-trees"]),
        ("Le pont s'est effondré, pas d'inondation ici", ["road-damage"]),
        ("Estamos ilhados e sem luz", ["power-damage", "rescue-needed"]),
    ],
)
def test_a_message_has_the_subjects_that_it_states(classified, text, slugs):
    assert classified(text).slugs == slugs


@pytest.mark.parametrize(
    "text",
    [
        "No flooding here",
        "Our street isn't flooded",
        "No landslides, fallen trees or flooding in the valley",
        "The bridge has not collapsed",
        "Flooding is expected tonight",
        "Flood warning until six",
        "There is a risk of landslides",
        "Is the school flooded?",
        "Nobody is trapped in the building",
        "The bridge is intact",
        "No hay inundaciones en el barrio",
        "Risque de glissement de terrain cette nuit",
        "Tem alagamento no centro?",
        "Good morning everyone",
        "",
    ],
)
def test_a_message_that_denies_fears_asks_or_chats_has_no_subject(classified, text):
    assert classified(text).slugs == []


def test_people_in_need_of_rescue_are_always_a_further_subject(classified):
    alone = classified("A family is trapped on a roof")
    assert (alone.subject, alone.slugs) == (None, ["rescue-needed"])
    assert classified("A family is trapped on a roof by the flooding").slugs == ["flooding", "rescue-needed"]


def test_a_message_that_names_no_subject_is_judged_by_its_meaning(classified):
    item = classified("Volunteers are giving sandwiches and bottles to the victims")
    assert (item.slugs, item.explanation["basis"]) == (["relief"], "meaning")
