"""Which subject a sentence, or its neighbour, puts at which place."""

from tests.reports.statements.county import assert_mostly_right

WITHIN_A_SENTENCE = """
Flooding was reported in Alton and landslides in Bexley. => Alton flooding, Bexley landslide
Floods and landslides hit Alton and Bexley. => Alton flooding, Alton landslide, Bexley flooding, Bexley landslide
In Alton homes were destroyed, while in Bexley streets flooded. => Alton building-damage, Bexley flooding
Two died in Alton (landslide) and one in Bexley (fallen tree). => Alton landslide, Bexley fallen-trees
Storm surge of 6 feet was seen in Alton, 4 feet in Bexley and 3 feet in Corby.
    => Alton flooding, Bexley flooding, Corby flooding
Nine people died, three in Alton and two in Bexley, due to the floods. => Alton flooding, Bexley flooding
Floods hit Alton, and a shelter in Bexley is full. => Alton flooding
The wind peaked at Alton, where hundreds of trees came down. => Alton fallen-trees
A bridge collapsed in Alton; Bexley has power cuts. => Alton road-damage, Bexley power-damage
Alton was flooded but Bexley was not. => Alton flooding
Flooding was reported in Alton, Bexley and, to a lesser extent, Corby.
    => Alton flooding, Bexley flooding, Corby flooding
Floods affected several towns, including Alton and Bexley. => Alton flooding, Bexley flooding
Houses were destroyed in Alton (120), Bexley (45) and Dover (12).
    => Alton building-damage, Bexley building-damage, Dover building-damage
The tornado moved from Alton to Bexley, downing trees. => Alton fallen-trees, Bexley fallen-trees
After passing Alton, the tornado destroyed a barn in Bexley. => Bexley building-damage
Alton reported flooding, Bexley a landslide and Corby power outages.
    => Alton flooding, Bexley landslide, Corby power-damage
Rainfall reached 200 mm in Alton and flooding was reported in Bexley. => Bexley flooding
Alton and Bexley are the worst hit, with 400 houses destroyed. => Alton building-damage, Bexley building-damage
Trees were down from Alton to Bexley. => Alton fallen-trees, Bexley fallen-trees
Flooded streets in Alton delayed the convoy to Dover. => Alton flooding
Roofs were torn off in Alton, and to a lesser degree in Bexley. => Alton building-damage, Bexley building-damage
"""
NOT_THE_SCENE = """
Flood victims from Alton were evacuated to Dover. => Alton flooding
Patients from the damaged hospital in Alton were transferred to Dover. => Alton building-damage
A landslide occurred 60 km north of Alton. =>
A team left Alton for the flood-affected areas. =>
A meeting on the flood response was held in Dover. =>
The chapter in Dover has sent two tankers to support the flood response. =>
A warehouse has been set up in Dover to serve flooded communities. =>
Tents stored in Dover will go to families whose homes were destroyed. =>
Volunteers visited flood-affected families in Alton. => Alton flooding
In Alton, volunteers are supporting families whose homes were destroyed. => Alton building-damage
The office in Dover said that floods had closed the border. =>
The office in Dover was flooded. => Dover flooding
Officials in Alton reported several trees down. => Alton fallen-trees
Debris from the destroyed homes was found as far away as Dover. =>
People fleeing the floods have arrived in Dover. =>
Dover is hosting 300 people displaced by the landslide in Alton. => Alton landslide
Brigades from Dover will travel to flooded districts. =>
The governor, speaking in Dover, said that the floods were severe. =>
A plane with sheets for repairing damaged roofs landed in Dover. =>
Floods struck Cuba. =>
"""
ACROSS_SENTENCES = """
The tornado entered Alton. Several homes were destroyed. => Alton building-damage
In Alton, roofs were lost. Crews worked all night. Many trees were down. => Alton building-damage, Alton fallen-trees
Trees fell in Alton. In Bexley, the school is open. Streets were flooded. => Alton fallen-trees, Bexley flooding
A gust of 80 mph was measured in Alton. Many trees were down. =>
Damage was worst in Alton, with winds of 120 mph. Roofs were lost. => Alton building-damage
Alton is calm. A landslide occurred 60 km north of Bexley. =>
Floods were severe. The hardest hit towns were Alton and Bexley. => Alton flooding, Bexley flooding
Roofs were torn off in Alton. Similar damage was found in Bexley. => Alton building-damage, Bexley building-damage
Alton was flooded. Bexley was also affected. => Alton flooding, Bexley flooding
Alton was flooded. Bexley was not affected. => Alton flooding
Alton was flooded. The minister spoke in Dover. => Alton flooding
Alton was flooded. Elsewhere, trees were down. => Alton flooding
Alton was flooded. A mudslide was reported near Zemble. => Alton flooding
Alton was flooded. A tree fell on Mill Road. => Alton flooding, Alton fallen-trees
Evacuees were taken to Dover. Many homes were destroyed. =>
Supplies are stored in Dover. Flooding has destroyed 400 homes. =>
Flooding was widespread. This was especially true in Alton. => Alton flooding
"""
COUNTIES = """
Flooding was reported across Kent County. => Kent flooding
Flooding was reported in Alton, Kent County. => Alton flooding
Floods hit Kent County, particularly Alton. => Alton flooding
Floods hit Alton (Kent) and Essex County. => Alton flooding, Essex flooding
In Kent County, rain was heavy. Many trees were down. => Kent fallen-trees
In Kent County, roofs were lost in Alton. Trees were down across the county. => Alton building-damage, Kent fallen-trees
A landslide occurred in Zemble (Kent County). => Kent landslide wide
Floods hit Essex County and the Zemble area (Kent). => Essex flooding, Kent flooding wide
The storm struck Kent and Essex. Roads have been damaged. => Kent road-damage wide, Essex road-damage wide
In Kent County, rain was heavy. A tree fell on Mill Road. => Kent fallen-trees wide
Trees fell near Zemble, in Kent County. => Kent fallen-trees wide
Floods hit Ruritania. => Ruritania flooding wide
"""


def test_a_sentence_does_not_pair_everything_with_everything():
    assert_mostly_right(WITHIN_A_SENTENCE)


def test_where_help_comes_from_or_people_go_is_not_where_it_happened():
    assert_mostly_right(NOT_THE_SCENE, without="relief")


def test_a_sentence_takes_what_it_lacks_from_its_neighbour():
    assert_mostly_right(ACROSS_SENTENCES)


def test_a_county_is_claimed_only_where_the_text_means_the_county():
    assert_mostly_right(COUNTIES)
