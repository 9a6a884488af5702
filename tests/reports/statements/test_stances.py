"""Stated, denied, forecast or historical."""

from tests.reports.statements.county import assert_mostly_right, read

DENIALS = """
No flooding in Alton. => Alton flooding denied
No flooding was reported in Alton, but Bexley was flooded. => Alton flooding denied, Bexley flooding
There are no reports of injuries or damage to homes in Alton. => Alton building-damage denied
Flooding has not been observed in Alton. => Alton flooding denied
Alton escaped the flooding. => Alton flooding denied
Alton was spared from landslides. => Alton landslide denied
None of the homes in Alton were damaged. => Alton building-damage denied
The bridge in Alton was not damaged. => Alton road-damage denied
Alton did not lose power. => Alton power-damage denied
Reports of a landslide in Alton were false. => Alton landslide denied
The tremor shook Alton without damaging any buildings. => Alton building-damage denied
Neither town has reported any flooding near Alton. => Alton flooding denied
No one died in the flooding in Alton. => Alton flooding
Alton has no electricity. => Alton power-damage
Power has not been restored in Alton. => Alton power-damage
Floodwaters have not receded in Alton. => Alton flooding
No fewer than 40 homes were destroyed in Alton. => Alton building-damage
Teams could not reach Alton because of landslides. => Alton landslide
No injuries were reported when a tree fell in Alton. => Alton fallen-trees
"""
FORECASTS = """
Flooding is possible in Bexley. => Bexley flooding forecast
Heavy rain may trigger landslides in Alton. => Alton landslide forecast
A flood warning is in effect for Alton. => Alton flooding forecast
Alton remains at risk of floods and landslides. => Alton flooding forecast, Alton landslide forecast
The bridge in Alton could collapse. => Alton road-damage forecast
Winds are expected to damage homes in Alton. => Alton building-damage forecast
If the dam fails, Alton will be flooded. => Alton flooding forecast
Residents of flood-prone areas of Alton were evacuated. => Alton flooding forecast
Volunteers in Alton were trained in flood early warning. => Alton flooding forecast
Alton is preparing for floods. => Alton flooding forecast
Sandbags were laid in Alton to prevent flooding. => Alton flooding forecast
Alton was evacuated ahead of the storm surge. => Alton flooding forecast
Models indicate that 4,000 buildings in Alton are likely to be damaged. => Alton building-damage forecast
Alton is flooded and landslides are expected in Bexley. => Alton flooding, Bexley landslide forecast
Flooded homes in Alton will be inspected. => Alton flooding
Flooding in Alton is expected to continue. => Alton flooding
Floods in Alton have raised the risk of cholera. => Alton flooding
The landslide in Alton may have killed ten people. => Alton landslide
Power in Alton will be restored by Friday. => Alton power-damage
As forecast, Alton flooded on Monday. => Alton flooding
"""
HISTORY = """
Alton was flooded in 2016. => Alton flooding historical
Last year, landslides killed ten people in Alton. => Alton landslide historical
Alton saw its worst flooding since 1998. => Alton flooding
A bridge built in 1965 collapsed in Alton. => Alton road-damage
Alton, which was flooded in 2019, is now without power. => Alton flooding historical, Alton power-damage
Hurricane Zed is the worst since Hurricane Opal, which destroyed homes in Alton. => Alton building-damage historical
Hurricane Zed passed. Alton is still recovering from the floods of Hurricane Opal. => Alton flooding historical
In 2010 an earthquake struck Alton. It destroyed 400 homes. => Alton building-damage historical
Alton is regularly affected by floods. => Alton flooding historical
Alton was flooded on 10 September 2030. => Alton flooding
About 2000 homes were destroyed in Alton. => Alton building-damage
"""
NO_CLAIM = """
Is Alton flooded? =>
A building damage assessment starts in Alton. =>
Alton is calm. Do not drive on flooded roads. =>
"""


def test_a_negation_denies_only_what_it_is_said_of():
    assert_mostly_right(DENIALS)


def test_what_may_happen_is_told_from_what_has():
    assert_mostly_right(FORECASTS)


def test_an_earlier_disaster_is_historical():
    assert_mostly_right(HISTORY)


def test_questions_enquiries_and_advice_claim_nothing():
    assert_mostly_right(NO_CLAIM)


def test_the_disasters_first_year_decides_what_is_earlier():
    text = "Alton was flooded in 2029."
    assert read(text, first_year=2029) == {"Alton flooding"}
    assert read(text, first_year=2030) == {"Alton flooding historical"}
