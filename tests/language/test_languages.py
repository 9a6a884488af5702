import pytest

from language.languages import UNREAD, language_of, name_of, named_language_of


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Roof gone", "en"),
        ("pls hlp water evrywhere we r stuck", "en"),
        ("Fire in Los Altos de la Cruz", "en"),
        ("Flooding in Petit-Goâve, Léogâne, Les Cayes, Anse-à-Veau.", "en"),
        ("", "en"),
        ("sin luz", "es"),
        ("Inundacion en Ponce", "es"),
        ("ARBOL CAIDO EN LA CALLE", "es"),
        ("Muertos: 3\nHeridos: 12", "es"),
        ("pont effondre", "fr"),
        ("Inondation à Jérémie", "fr"),
        ("rua alagada", "pt"),
        ("A ponte caiu e não há luz no bairro", "pt"),
        ("Nou bezwen dlo ak manje", UNREAD),
        ("Наводнение в городе", UNREAD),
    ],
)
def test_even_a_short_messages_language_is_told(text, language):
    assert language_of(text) == language


def test_words_that_two_languages_share_are_in_the_language_around_them():
    assert [language_of("Total: 12 casas", usual) for usual in ("es", "pt")] == ["es", "pt"]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Le inondazioni hanno causato 12 morti e distrutto diverse case nella provincia.", "Italian"),
        ("Les inundacions han causat dotze morts i han destruït diverses cases a la comarca.", "Catalan"),
        ("Dlo a anvayi plizyè kay nan vil la, epi anpil moun pa gen kote pou yo dòmi.", "Haitian"),
        ("洪水造成十二人死亡、多栋房屋被毁。", "Chinese"),
    ],
)
def test_a_language_that_is_not_read_is_named_even_if_it_is_a_near_relative(text, name):
    assert name_of(named_language_of(text)) == name


def test_a_report_that_says_everything_in_two_scripts_is_read():
    assert language_of("Наводнение разрушило двенадцать домов в городе.\nThe flood destroyed twelve homes.") == "en"
