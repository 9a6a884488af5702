import pytest

from incidents.services import save_incident
from media.models import Source
from media.placing import place_items
from places.models import Place
from places.rows import place_by_id
from tests.factories import make_item

MIAMI, NAPLES = 4164138, 4165565


def placed(incident, **fields):
    item = make_item(incident, **fields)
    place_items(incident, [item])
    item.save()
    return item


def names(item):
    return set(Place.objects.filter(id__in=item.place_ids).values_list("name", flat=True))


def test_a_position_outranks_the_caption(incident):
    item = placed(incident, lat=26.143, lon=-81.795, position_source=Source.FILE, caption="Worse than in Miami")
    assert item.place_id == NAPLES
    assert names(item) == {"Naples", "Collier County", "Florida", "United States"}
    assert (item.lat, item.position_source) == (26.143, Source.FILE)


def test_a_caption_that_names_a_town_gives_a_machine_position(incident):
    item = placed(incident, caption="Roofs torn off in Naples")
    assert (item.place_id, item.place_source, item.position_source) == (NAPLES, Source.MACHINE, Source.MACHINE)
    assert (item.lat, item.lon) == (item.place.lat, item.place.lon)
    assert "Collier County" in names(item)


def test_a_county_gives_a_place_but_no_position(incident):
    item = placed(incident, caption="Trees down all over Collier County")
    assert (item.place.name, item.lat, item.position_source) == ("Collier County", None, "")


def test_a_typed_address_with_no_gps_is_placed_from_its_words(incident):
    item = placed(incident, address="1200 Miami Street, homestead fl 33030", caption="Crew from Tampa on scene")
    assert item.place.name == "Homestead"


@pytest.mark.parametrize("caption", ["", "Water at the door", "Pray for Florida", "Thank you, Chicago!"])
def test_words_that_name_no_place_in_the_area_leave_the_item_unplaced(incident, caption):
    item = placed(incident, caption=caption, address="behind the second bridge")
    assert (item.place, item.place_ids, item.lat) == (None, [], None)


def test_coordinates_in_a_caption_are_the_position(incident):
    item = placed(incident, caption="Crew from Naples stuck at 25.7751, -80.1947")
    assert (item.lat, item.lon, item.place_id) == (25.7751, -80.1947, MIAMI)


def test_the_scene_is_preferred_to_where_help_comes_from(incident):
    assert placed(incident, caption="Volunteers from Miami clear debris in Naples").place_id == NAPLES


def test_a_machine_position_follows_a_changed_caption(incident):
    item = placed(incident, caption="Flooding in Naples")
    item.caption = "Flooding somewhere"
    place_items(incident, [item])
    assert (item.place, item.lat, item.position_source) == (None, None, "")


def test_a_persons_place_survives_and_decides_what_the_item_is_within(incident):
    chosen = {"place": place_by_id(MIAMI), "place_source": Source.PERSON}
    item = placed(incident, lat=26.143, lon=-81.795, position_source=Source.FILE, **chosen)
    assert (item.place_id, item.place_source, item.lat) == (MIAMI, Source.PERSON, 26.143)
    assert MIAMI in item.place_ids
    assert NAPLES not in item.place_ids


def test_a_place_or_position_that_a_person_removed_stays_removed(incident):
    assert placed(incident, caption="Flooding in Naples", place_source=Source.PERSON).place is None
    assert placed(incident, caption="Flooding in Naples", position_source=Source.PERSON).lat is None


def test_a_new_area_also_reaches_an_item_whose_analysis_is_under_way(incident, analyse):
    item = placed(incident, kind="message", status="pending", caption="Streets are flooded in Naples")
    assert item.place_id == NAPLES
    save_incident(incident, None, area=["IT"])
    analyse()
    item.refresh_from_db()
    assert item.place.country == "IT"
