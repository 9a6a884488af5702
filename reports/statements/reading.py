"""Reads a report's passages in order, handing what a heading or lead-in says down to the passages under it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date

from reports.extraction.document import Kind
from reports.statements.parts import Basis, NamedPlace, ParsedPassage, Stance, Statement, narrowest
from reports.statements.prose import ProseReader, Setting
from reports.statements.recall import present_of
from reports.statements.sentences import Sentence, sentences_of
from reports.statements.stances import stance_under
from reports.statements.tables import read_row
from reports.statements.topics import Topic

SUREST_FIRST = list(Basis)
MOST_SUBJECTS_IN_A_HEADING = 2  # "Floods, landslides and fires" does not say which happened where


@dataclass(frozen=True)
class AlertScope:
    """What one part of a CAP alert says of its text, which runs from the passage `first` to the next part."""

    first: int
    places: tuple[NamedPlace, ...]
    stance: Stance


def read_statements(
    passages: Sequence[ParsedPassage],
    *,
    issued: date | None = None,
    started: date | None = None,
    alerts: Sequence[AlertScope] = (),
) -> list[Statement]:
    """One statement for each passage, subject, place and stance. `started` is the incident's start."""
    top = Setting(present_of(_about_the_area(passages), issued, started))
    settings: dict[int | None, Setting] = {None: top}
    scopes, alert = {alert.first: alert for alert in alerts}, None
    found: list[Statement] = []
    topic = Topic()
    for index, passage in enumerate(passages):
        if index in scopes:
            alert = scopes[index]
            settings[None] = replace(top, places=alert.places, stance=alert.stance, basis=Basis.ALERT)
        setting, before = settings.get(passage.parent, top), len(found)
        # A new passage keeps the last place only for words that point back to it, such as "the town".
        topic = Topic() if passage.kind is Kind.HEADING else Topic(topic.towns, topic.regions)
        if passage.cells:
            found += read_row(index, passage, setting)
            settings[index] = setting
        else:
            reader, sentences = ProseReader(index, setting, topic), sentences_of(passage)
            for sentence in sentences:
                found += reader.read(sentence)
            settings[index] = _handed_down(passage, sentences[-1], reader) if sentences else setting
            if passage.parent and any(place.covers_area for place in passages[passage.parent].places):
                heading = passages[passage.parent]
                settings[passage.parent] = _of_a_flash(heading, passage, reader, is_first=index == passage.parent + 1)
        if alert:
            found[before:] = [_in_alert(one, passage, alert) for one in found[before:]]
    return list(_each_once(one for one in found if not passages[one.passage].is_furniture))


def _about_the_area(passages: Sequence[ParsedPassage]) -> Iterator[str]:
    """A daily flash has sections on other countries, whose storms and dates say nothing about this one's."""
    for passage in passages:
        heading = passage if passage.kind is Kind.HEADING or passage.parent is None else passages[passage.parent]
        if heading.kind is not Kind.HEADING or not heading.places or not all(p.outside_area for p in heading.places):
            yield passage.doc.text


def _in_alert(statement: Statement, passage: ParsedPassage, alert: AlertScope) -> Statement:
    """Its certainty decides for the area as a whole: an observed "Flood Warning" states flooding."""
    is_headline = passage.kind is Kind.HEADING and passage.parent is None
    if statement.stance not in (Stance.STATED, Stance.FORECAST):
        return statement
    if (
        alert.stance is Stance.ENDED
        or is_headline
        or (statement.basis is Basis.ALERT and alert.stance is Stance.FORECAST)
    ):
        return replace(statement, stance=alert.stance)
    return statement


def _of_a_flash(heading: ParsedPassage, passage: ParsedPassage, reader: ProseReader, *, is_first: bool) -> Setting:
    """An item headed "Peru - Floods" that opens with one town is about that town until it names another place."""
    setting = reader.setting
    if not is_first and setting.basis is not Basis.NEIGHBOUR:
        return setting
    towns = reader.topic.towns if is_first else setting.places
    if len(towns) == 1 and all(place.id in {towns[0].id, *towns[0].ancestors} for place in passage.places):
        return replace(setting, places=towns, basis=Basis.NEIGHBOUR)
    return setting if is_first else replace(setting, places=narrowest(heading.places), basis=Basis.HEADING)


def _handed_down(passage: ParsedPassage, last: Sentence, reader: ProseReader) -> Setting:
    setting = reader.setting
    is_heading = passage.kind is Kind.HEADING
    # A title's subject is not said of every place in the report.
    is_title = is_heading and (reader.index == 0 or (setting.basis is Basis.ALERT and passage.parent is None))
    if places := narrowest([place for site in reader.sites for place in site.places]):
        is_wider = all(any(place.id in above.ancestors for above in setting.places) for place in places)
        setting = setting if is_wider else replace(setting, places=places, basis=Basis.HEADING, is_from_title=is_title)
    subjects = reader.said if len(reader.said) <= MOST_SUBJECTS_IN_A_HEADING and not is_title else ()
    is_about_places = bool(places) and not last.happenings
    if not is_about_places:
        setting = replace(setting, subjects=subjects)
    stances = {stance for _, stance in reader.said}
    if reader.in_the_past and not is_title:
        return replace(setting, stance=Stance.HISTORICAL)
    if len(stances) == 1 and not is_heading:
        return replace(setting, stance=stances.pop())
    implied = None if passage.parent is None and setting.basis is Basis.ALERT else stance_under(last.text)
    return replace(setting, stance=implied or setting.stance)


def _each_once(statements: Iterable[Statement]) -> Iterator[Statement]:
    """Keep the surest wording of each, and nothing about places outside the incident's area."""
    best: dict[tuple[int, int, int, Stance], Statement] = {}
    for one in sorted(statements, key=lambda one: (one.is_too_wide, SUREST_FIRST.index(one.basis))):
        if not one.place.outside_area:
            best.setdefault((one.passage, one.subject_id, one.place.id, one.stance), one)
    for one in sorted(best.values(), key=lambda one: (one.passage, one.start, one.place.start, one.subject_id)):
        yield replace(one, is_too_wide=True) if one.place.covers_area else one
