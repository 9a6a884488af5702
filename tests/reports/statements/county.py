"""Reads made-up reports about a made-up county, with the real parser and the default subjects."""

import re

from language.parsing import parse
from reports.extraction.document import Block, Kind, set_parents
from reports.statements.parts import NamedPlace, ParsedPassage
from reports.statements.reading import read_statements
from tests.default_terms import MATCHER, SLUGS

HOLDERS = {
    "Alton": "Kent", "Bexley": "Kent", "Corby": "Kent", "Dover": "Essex", "Elgin": "Essex",
    "Kent": "Ruritania", "Essex": "Ruritania", "Ruritania": None, "Cuba": None,
}  # fmt: skip
IDS = {name: number for number, name in enumerate(HOLDERS)}
NAMES = re.compile(rf"\b({'|'.join(HOLDERS)})(?: County)?\b")


def named(match):
    name = match[1]
    holders = [holder for holder in (HOLDERS[name], HOLDERS.get(HOLDERS[name])) if holder]
    above = frozenset(IDS[holder] for holder in holders)
    return NamedPlace(*match.span(), IDS[name], name, above, len(above) == 2, name == "Ruritania", name == "Cuba")


def block(line):
    """`# ` starts a heading and `- ` a list item."""
    if isinstance(line, Block):
        return line
    kind = {"# ": Kind.HEADING, "- ": Kind.LIST_ITEM}.get(line[:2], Kind.PARAGRAPH)
    return Block(kind, line if kind is Kind.PARAGRAPH else line[2:])


def passages(*lines):
    blocks = [block(line) for line in lines]
    set_parents(blocks)
    return [
        ParsedPassage(
            one.text, "en", [*map(named, NAMES.finditer(one.text))], MATCHER.find(doc), one.kind, one.parent, one.cells
        )
        for one, doc in zip(blocks, parse(one.text for one in blocks), strict=True)
    ]


def statements(*lines, **options):
    return read_statements(passages(*lines), **{"first_year": 2030} | options)


def read(*lines, without="", **options):
    """Such as {"Alton flooding", "Bexley landslide denied"}. Stated is left unsaid, and too wide is `wide`."""
    return {
        f"{one.place.name} {SLUGS[one.subject_id]} {one.stance}".removesuffix(" stated") + " wide" * one.is_too_wide
        for one in statements(*lines, **options)
        if SLUGS[one.subject_id] != without
    }


def claims(text):
    return set(filter(None, text.split(", ")))


def cases(table):
    """Lines of `text => claims`. A long one may break before its arrow."""
    pairs = (line.split("=>") for line in table.strip().replace("\n    =>", " =>").splitlines())
    return [(text.strip(), claims(expected.strip())) for text, expected in pairs]


def assert_mostly_right(table, **options):
    """A taught network may miss any one wording, so a kind is held to seven in eight."""
    found = [(text, read(text, **options), expected) for text, expected in cases(table)]
    misses = [f"{text} => {sorted(said)}" for text, said, expected in found if said != expected]
    assert len(misses) <= len(found) / 8, "\n".join(misses)
