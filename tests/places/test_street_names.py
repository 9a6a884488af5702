"""With no street map, a street's name is still no town."""

import pytest

from places.scenes import scenes_of
from tests.factories import make_incident

pytestmark = pytest.mark.django_db


def place_of(area, text):
    [scene] = scenes_of(make_incident(area=[area]), [text])
    return scene.place.name if scene.is_local else None


@pytest.mark.parametrize(
    ("area", "text"),
    [
        ("US-TX", "Two adults at 77 Marfa Ridge Ct need a boat"),
        ("US-TX", "two adults at 77 lampasas trail dr need a boat"),
        ("US-TX", "Water is waist deep on Lubbock Meadow Lane"),
        ("US-TX", "stalled cars on lufkin rd"),
        ("US-TX", "Please go to 3100 N Lampasas, they are on the roof"),
        ("US-TX", "Flooded at 45 & Lufkin"),
        ("US-TX", "Flooded at Lufkin and 12th"),
        ("US-TX", "Flooded at Waco & Lubbock"),
        ("US-TX", "Crash at the corner of Waco and Lubbock"),
        ("US-TX", "Main St is closed between Waco and Lubbock"),
        ("US-TX", "Fire in the 900 block of Amarillo"),
        ("FR", "Une cave est inondée rue de Strasbourg"),
        ("FR", "Arbres tombés sur le boulevard Gambetta Toulouse"),
        ("MX", "Se cayó una barda en la calle Benito Juárez"),
        ("ES", "Hay coches atrapados en la Av. de Burgos"),
        ("BR", "A água subiu muito na Rua Porto Alegre"),
        ("IT", "Houses down in Pescara del Tronto"),
        ("IT", "Houses down in Rimini sul Monte"),
        ("US-TX", "Homes flooded in Marfa Springs"),
    ],
)
def test_no_town_is_taken_from_a_longer_name(area, text):
    assert place_of(area, text) is None


@pytest.mark.parametrize(
    ("area", "text", "town"),
    [
        ("US-TX", "Boat needed at 12 Waco St Lufkin TX", "Lufkin"),
        ("US-TX", "Boat needed at 12 Waco, Lufkin", "Lufkin"),
        ("US-TX", "300 Lufkin families have no water", "Lufkin"),
        ("US-TX", "Blankets went to 300 Lufkin families", "Lufkin"),
        ("US-TX", "Lufkin road closures tonight", "Lufkin"),
        ("US-TX", "Water over I-10 at Beaumont", "Beaumont"),
        ("US-TX", "Flooding in Lufkin and 3rd Street is shut", "Lufkin"),
        ("FR", "Cave inondée au 4 rue de Strasbourg, 44000 Nantes", "Nantes"),
        ("BR", "Alagamento na Rua Porto Alegre em Canoas", "Canoas"),
        ("MX", "Hay casas dañadas en Córdoba de Veracruz", "Córdoba"),
        ("IT", "Houses down in Pescara", "Pescara"),
    ],
)
def test_the_town_beside_a_street_is_still_found(area, text, town):
    assert place_of(area, text) == town
