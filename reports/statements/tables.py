"""Statements in a table's row: a subject or a place may be in a cell, or in the header of its column."""

import re
from collections.abc import Iterator
from dataclasses import replace

from reports.statements.parts import Basis, NamedPlace, ParsedPassage, Stance, Statement, narrowest
from reports.statements.prose import ProseReader, Said, Setting
from reports.statements.sentences import Sentence, cut, tokens_at
from reports.statements.stances import stance_of, stance_under
from reports.statements.topics import Topic

NOTHING = re.compile(r"(?:0+(?:[.,]0+)?%?|no|n|none|nil|zero|false|(?:none|not) (?:reported|affected|observed))\.?")
NO_ANSWER = re.compile(
    r"\W*|n/?[ad]|n\.a\.|tb[cd]|unknown|pending|no (?:data|information)|not (?:assessed|available|known)"
)
# "Major flood level: 9.5" is where a gauge's scale has a mark.
THRESHOLD = re.compile(r"\b(?:levels?|stages?|thresholds?|marks?|n[ií]vel|niveau|cotas?|cote|seuil|umbral|limiar)\b")
NUMBER = re.compile(r"[\d\s,.~<>+%]+")


def read_row(index: int, passage: ParsedPassage, setting: Setting) -> Iterator[Statement]:
    headers, values = _columns(passage)
    texts = [cell.text.strip().lower() for cell in passage.cells]
    naming = [value for value in values if value.places and not value.happenings]
    row_places = _finest([place for value in naming for place in value.places])
    places = row_places or setting.places

    def statements(said: list[Said], where: tuple[NamedPlace, ...], value: str = "") -> Iterator[Statement]:
        for subject_id, stance in [] if value and NO_ANSWER.fullmatch(value) else said:
            stance = Stance.DENIED if NOTHING.fullmatch(value) and stance is Stance.STATED else stance
            for place in where:
                is_too_wide = setting.is_from_title and place in setting.places and not place.is_local
                yield Statement(index, 0, len(passage.doc.text), subject_id, place, stance, Basis.TABLE, is_too_wide)

    in_cells = [said for value in values for said in _said(value, setting)]
    if not row_places and any(header.places for header in headers):  # a column for each place
        for header, value, text in zip(headers, values, texts, strict=True):
            said = _said(header, setting) or _said(value, setting) or _said(values[0], setting)
            yield from statements(said or list(setting.subjects), narrowest(header.places), text)
        return
    numbers = [text for text in texts if NUMBER.fullmatch(text) or NOTHING.fullmatch(text)]
    only_number = numbers[0] if len(numbers) == 1 and not any(header.happenings for header in headers) else ""
    for header, value, text in zip(headers, values, texts, strict=True):
        in_cell = replace(setting, places=places, subjects=(), basis=Basis.TABLE)
        in_cell = replace(in_cell, is_from_title=setting.is_from_title and not row_places)
        in_cell = replace(in_cell, stance=stance_under(header.text) or setting.stance)
        if value.happenings and not (len(value.span) <= 3 and NOTHING.fullmatch(only_number)):
            found = ProseReader(index, in_cell, Topic()).read(value)
            yield from (replace(one, start=0, end=len(passage.doc.text)) for one in found)
        elif value.happenings:  # "Alton | Homes destroyed | 0"
            yield from statements(_said(value, setting), places, only_number)
        elif not (THRESHOLD.search(header.text) and re.match(r"[-+]?\d", text)):
            yield from statements(_said(header, setting), narrowest(value.places) or places, text)
    if not in_cells and not any(header.happenings for header in headers):
        is_empty = bool(numbers) and all(NOTHING.fullmatch(number) for number in numbers)
        yield from statements(list(setting.subjects), row_places, "0" if is_empty else "")


def _columns(passage: ParsedPassage) -> tuple[list[Sentence], list[Sentence]]:
    """Each cell's header and value. A row's text reads "Town: Alton | Homes destroyed: 3"."""
    doc, cells = passage.doc, passage.cells
    header_spans = [
        tokens_at(doc, cell.start - len(cell.header) - 2, cell.start - 2) if cell.header else doc[0:0] for cell in cells
    ]
    return cut(passage, header_spans), cut(passage, [tokens_at(doc, c.start, c.start + len(c.text)) for c in cells])


def _said(part: Sentence, setting: Setting) -> list[Said]:
    stances = [(one.subject_id, stance_of(part, one, setting.present, setting.stance)) for one in part.happenings]
    return [(subject_id, stance) for subject_id, stance in stances if stance]


def _finest(places: list[NamedPlace]) -> tuple[NamedPlace, ...]:
    return tuple(place for place in narrowest(places) if place.is_local) or narrowest(places)
