"""Statements in a table's row: a subject or a place may be in a cell, or in the header of its column."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from reports.statements.parts import Basis, NamedPlace, ParsedPassage, Stance, Statement, narrowest
from reports.statements.prose import Said, Setting, read_prose
from reports.statements.sentences import Sentence, cut, sentences_of

NOTHING = re.compile(
    r"(?:0+(?:[.,]0+)?%?|n|no|non|não|none|nil|zero|false|ningun[oa]|aucune?|néant|nenhuma?"
    r"|(?:none|not) (?:reported|affected|observed))\.?"
)
NO_ANSWER = re.compile(
    r"\W*|[ns]/?[ad]|n\.[ad]\.|tb[cd]|unknown|pending|no (?:data|information)|not (?:assessed|available|known)"
    r"|s(?:in|em) (?:da[td]os|informa\w+)|inconnu|non disponible"
)
# "Major flood level: 9.5" is where a gauge's scale has a mark.
THRESHOLD = re.compile(
    r"\b(?:levels?|stages?|thresholds?|marks?|n[ií]vel|niveau|cotas?|cote|seuil|umbral|limiar)\b", re.I
)
NUMBER = re.compile(r"[\d\s,.~<>+%]+")


def read_row(index: int, passage: ParsedPassage, setting: Setting) -> Iterator[Statement]:
    headers, values = _columns(passage, setting)
    texts = [cell.text.strip().lower() for cell in passage.cells]
    row_places = _finest([place for value in values if not value.subjects for place in value.places])
    places = row_places or setting.places

    def statements(said: Iterable[Said], where: tuple[NamedPlace, ...], value: str = "") -> Iterator[Statement]:
        for subject_id, stance in [] if value and NO_ANSWER.fullmatch(value) else said:
            stance = Stance.DENIED if NOTHING.fullmatch(value) and stance is Stance.STATED else stance
            for place in where:
                is_too_wide = setting.is_from_title and place in setting.places and not place.is_local
                yield Statement(index, 0, len(passage.text), subject_id, place, stance, Basis.TABLE, is_too_wide)

    if not row_places and any(header.places for header in headers):  # a column for each place
        for header, value, text in zip(headers, values, texts, strict=True):
            said = setting.said_in(header) or setting.said_in(value) or setting.said_in(values[0])
            yield from statements(said or setting.subjects, narrowest(header.places), text)
        return
    numbers = [text for text in texts if NUMBER.fullmatch(text) or NOTHING.fullmatch(text)]
    only_number = numbers[0] if len(numbers) == 1 and not any(header.subjects for header in headers) else ""
    in_cell = replace(setting, places=places, subjects=(), basis=Basis.TABLE)
    in_cell = replace(in_cell, is_from_title=setting.is_from_title and not row_places)
    for header, value, text in zip(headers, values, texts, strict=True):
        if value.subjects and len(text.split()) <= 3 and NOTHING.fullmatch(only_number):  # "Homes destroyed | 0"
            yield from statements(setting.said_in(value), places, only_number)
        elif value.subjects:
            found = read_prose(index, sentences_of(passage, value.before, value.start, value.end), in_cell)
            yield from (replace(one, start=0, end=len(passage.text)) for one in found)
        elif not (THRESHOLD.search(header.text) and re.match(r"[-+]?\d", text)):
            yield from statements(setting.said_in(header), narrowest(value.places) or places, text)
    if not passage.subjects:
        is_empty = bool(numbers) and all(NOTHING.fullmatch(number) for number in numbers)
        yield from statements(setting.subjects, row_places, "0" if is_empty else "")


def _columns(passage: ParsedPassage, setting: Setting) -> tuple[list[Sentence], list[Sentence]]:
    """Each cell's header and value. A row's text reads "Town: Alton | Homes destroyed: 3"."""
    cells = passage.cells
    headers = cut(
        passage, [(cell.start - len(cell.header) - 2, cell.start - 2) if cell.header else (0, 0) for cell in cells]
    )
    values = cut(passage, [(cell.start, cell.start + len(cell.text)) for cell in cells])
    return (
        [replace(header, before=setting.heading) for header in headers],
        [replace(value, before=cell.header or setting.heading) for value, cell in zip(values, cells, strict=True)],
    )


def _finest(places: list[NamedPlace]) -> tuple[NamedPlace, ...]:
    return tuple(place for place in narrowest(places) if place.is_local) or narrowest(places)
