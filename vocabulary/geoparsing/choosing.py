"""Where a message is about, when it names several places."""

from vocabulary.gazetteer.area import Standing
from vocabulary.gazetteer.entries import Kind
from vocabulary.geoparsing.cues import Cue
from vocabulary.geoparsing.resolving import Found

SCENE = {Cue.IN: 2, Cue.HEADING: 2, Cue.SETTLEMENT: 1, Cue.TOWARDS: 1, Cue.FROM: -1, Cue.IN_TITLE: -1}


def scene_of(found: list[Found]) -> Found | None:
    """The finest place in or beside the area, preferring where things happen to where they come from."""
    near = [each for each in found if each.standing not in (Standing.OUTSIDE, Standing.COVERING)]
    holders = {ancestor for each in near for ancestor in each.entry.ancestors}
    return max(
        (each for each in near if each.entry.id not in holders),
        key=lambda each: (
            each.position is not None,
            min(each.entry.kind.level, Kind.TOWN.level),
            each.standing != Standing.BORDERING,
            sum(SCENE.get(Cue(cue), 0) for cue in each.cues),
            each.entry.kind.level,
            -each.start,
        ),
        default=None,
    )
