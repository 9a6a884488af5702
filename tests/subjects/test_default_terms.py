"""The default subjects, in the words of real reports."""

import pytest

from language.parsing import parse, tokenised
from tests.default_terms import MATCHER, SLUGS

SAID = {
    "building-damage": """
        Several brick storefronts collapsed.
        Media report cracks in a number of buildings.
        Most homes south of the highway were swept from their foundations.
        An estimated 90% of roofs are gone.
        The wind tore the roofs off two schools.
        A pine crashed through a mobile home.
        1,200 houses were totally damaged and 5,400 partially damaged.
        The village was almost completely destroyed.
        Two health centres suffered severe damage.
        A carport and two sheds were blown away.
        The fire station lost part of its roof.
        Damage to homes and businesses was extensive.
        Windows were blown out of the courthouse.
        The market hall was reduced to rubble.
        The tornado rolled a single-wide trailer.
        Wind damage to several residences was noted.
        Facility: General Hospital | Status: Severely damaged
        Houses destroyed: 14
        At least 300 buildings have come down.
    """,
    "road-damage": """
        US 98 was heavily damaged.
        A section of I-10 collapsed.
        The RN2 is cut.
        A footbridge was swept away.
        The bridge gave way on Monday.
        Several culverts were washed out.
        The main road is impassable.
        Access roads have been badly damaged.
        A sinkhole opened in the road.
        Part of the coastal highway crumbled into the sea.
        Bridge: Mill Lane | Status: Collapsed
    """,
    "power-damage": """
        All eight transmission lines failed.
        Power has yet to be restored.
        Electricity was restored on Friday.
        Electric posts toppled.
        A tree fell on power lines.
        About 4,000 customers were without power.
        The storm knocked out power to 300 homes.
        Numerous outages were reported.
        The electrical grid had to be rebuilt.
        Utility poles were snapped.
        The town has been without water or electricity since Monday.
        Electricity supply was disrupted.
        Crews are repairing downed lines.
        Damage to the power network is extensive.
    """,
    "fallen-trees": """
        Several large oaks were uprooted.
        There was extensive timber loss.
        A tree fell on a car.
        Numerous trees down.
        Large limbs were broken.
        Winds brought down dozens of trees.
        Trees were blown onto cars.
        A tree was reported down on Main Street.
        Several hardwoods were snapped.
        Tree damage was widespread.
    """,
    "flooding": """
        The town was hit by a 14 foot surge.
        The surge pushed into downtown.
        Water reached a depth of 5 feet inside homes.
        Dozens of homes took on water.
        Several cars were floating in a parking lot.
        The river burst its banks.
        Fields were submerged.
        The river has left its bed.
        The deluge inundated the market.
        Water was flowing over Main Street.
        Two feet of water covered the road.
        Water levels reached the rooftops.
        The overflow of a local stream forced evacuations.
        Significant sound-side overwash occurred.
        The road is impassable due to high water.
    """,
    "landslide": """
        A mudslide covered both lanes.
        The hillside gave way.
        Rockfalls were reported.
        A debris flow reached the valley.
    """,
    "wildfire": "The bushfire has burnt 4,000 hectares.",
    "structure-fire": "Two houses caught fire.",
    "oil-spill": "A diesel sheen covers the harbour.",
    "animal-deaths": "Numerous cattle were killed.",
    "rescue-needed": "A family is trapped on the roof.",
    "relief": """
        Hygiene kits were distributed.
        400 households received hygiene kits.
    """,
    "": """
        The office received a flood of calls.
        Hospitals were inundated with patients.
        She won a landslide victory.
        There is a surge in cholera cases.
        A surge team has arrived.
        A power surge is no cause for alarm.
        Households have lost purchasing power.
        The road signs were damaged.
        Crops were damaged near the school.
        Protesters blocked the road.
        The road is blocked by snow.
        The water level in the house tank is low.
        The storm disrupted trade routes.
        Water was trucked into the town.
        Drinking water reached 400 homes.
        Rain fell on the trees.
        The gauge stayed below flood stage.
        An internet outage continues.
        The school has a powerful generator.
        People whose crops were destroyed stay at home.
        Sixty people lost their lives at the shelter.
        Canadian Lutheran World Relief gave funds.
        The store was closed and the prices collapsed.
        Facility: General Hospital | Status: Operational
    """,
}
CASES = [(slug, line.strip()) for slug, lines in SAID.items() for line in lines.strip().splitlines()]


@pytest.fixture(scope="module")
def found():
    docs = parse(text for _, text in CASES)
    return {doc.text: {SLUGS[mention.subject_id] for mention in MATCHER.find(doc)} for doc in docs}


@pytest.mark.parametrize(("slug", "text"), [case for case in CASES if case[0]])
def test_a_subject_is_found_however_it_is_worded(found, slug, text):
    assert slug in found[text]


@pytest.mark.parametrize("text", [text for slug, text in CASES if not slug])
def test_a_word_in_another_sense_or_said_of_something_else_is_no_subject(found, text):
    assert found[text] == set()


def test_a_text_that_is_spared_the_parser_keeps_its_subjects(found):
    spared = {text: slugs for text, slugs in found.items() if not MATCHER.needs_parse(tokenised(text))}
    assert any(spared.values())
    assert {text: {SLUGS[one.subject_id] for one in MATCHER.find(tokenised(text))} for text in spared} == spared
