"""The default subjects in Spanish, French and Portuguese, which have no parser."""

import pytest

from language.parsing import tokenised
from language.stems import stem
from subjects.finding import find_subjects
from subjects.models import TERMS_IN, Subject
from subjects.terms.notation import parse_term
from tests.default_terms import SLUGS, TREE, matcher

SAID = """
es Unas 300 viviendas resultaron totalmente destruidas. => building-damage
es Se reportan daños en escuelas y en dos puentes. => building-damage road-damage
es El sismo dañó o destruyó 40 casas. => building-damage
es Hay viviendas inundadas y carreteras destruidas. => flooding road-damage
es Hay casas destruidas y calles inundadas. => building-damage flooding
es arbol caido en la via, estamos sin luz => fallen-trees power-damage
es El río se salió de su cauce. => flooding
es El derrumbe de un edificio dejó dos heridos. => building-damage
es Un derrumbe en el kilómetro 12. => landslide
es Se quemaron 900 hectáreas de bosque. => wildfire
es Una familia está atrapada en el techo. => rescue-needed
es Los cultivos quedaron destruidos cerca de la escuela. =>
es La escuela acoge a familias cuyas cosechas fueron destruidas. =>
es Hay 40 casos confirmados y la bolsa cayó. =>
es La carretera fue bloqueada por manifestantes. =>
fr Des maisons et des écoles ont été gravement endommagées. => building-damage
fr Le toit de l'église s'est effondré. => building-damage
fr 120 maisons inondées et deux ponts emportés => flooding road-damage
fr La rivière est sortie de son lit. => flooding
fr arbres tombes, pas d'electricite => fallen-trees power-damage
fr Une coulée de boue a traversé le village. => landslide
fr On voit des champs détruits près de la route. =>
fr Le standard est submergé d'appels. =>
pt Várias casas ficaram destelhadas e árvores caíram. => building-damage fallen-trees
pt A estrada e a ponte foram danificadas. => road-damage
pt rua alagada, agua invadiu as casas => flooding
pt Houve queda de barreira na serra. => landslide
pt Moradores estão ilhados e sem energia. => rescue-needed power-damage
pt A escola está cheia e a roupa está seca. =>
pt O preço caiu na loja. =>
"""
CASES = [(line[:2], *line[3:].split(" =>")) for line in SAID.strip().splitlines()]


@pytest.mark.parametrize(("language", "text", "slugs"), CASES)
def test_a_terms_words_must_be_said_of_each_other(language, text, slugs):
    assert {SLUGS[one.subject_id] for one in matcher(language).find(tokenised(text))} == set(slugs.split())


@pytest.mark.parametrize(
    ("language", "forms"),
    [
        ("es", "caer cayó cayeron caídos caidas"),
        ("es", "inundación Inundaciones inundacion"),
        ("fr", "détruire détruit détruites detruites"),
        ("fr", "effondrer effondré effondrées"),
        ("pt", "inundação inundações inundacoes"),
        ("pt", "alagar alagou alagadas"),
    ],
)
def test_a_words_forms_have_one_stem_with_or_without_accents(language, forms):
    assert len({stem(word, language) for word in forms.split()}) == 1


def test_every_subject_with_english_terms_has_well_formed_ones_in_each_language():
    for language, field in TERMS_IN.items():
        assert all(bool(fields["terms"]) == (field in fields) for fields in TREE.values())
        assert all(parse_term(term, language).parts for fields in TREE.values() for term in fields.get(field, ()))


def test_a_subject_with_no_terms_in_a_language_is_found_by_its_name_and_main_terms(db):
    ash = Subject.objects.create(slug="ash", name="Ceniza volcánica")
    docs = [tokenised("Cae ceniza volcánica."), tokenised("Llueven cenizas.")]
    assert [[one.subject_id for one in found] for found in find_subjects(docs, ["es", "es"])] == [[ash.pk], []]
    Subject.objects.filter(pk=ash.pk).update(spanish_terms=["ceniza"])
    assert [len(found) for found in find_subjects(docs, ["es", "es"])] == [1, 1]


def test_tokens_keep_every_character_in_its_place():
    text = "  L'eau\n monte :  1,5 m à https://example.org/crue  "
    assert tokenised(text).text == text
