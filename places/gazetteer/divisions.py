"""The names of regions and counties, which come wrapped in words such as "Provincia di" and "County"."""

import itertools
import re

from places.gazetteer.spelling import key_of

_BEFORE = """
    Arrondissement Provincia Província Province Departamento Département Department Municipio Município Municipality
    Municipiul Comuna Commune Amphoe Huyện Kabupaten Kota Powiat Gemeente Obshtina Oraş Okres Bezirk Partido Grad
    Općina Opština Distrito District Bashkia Nomós Daïra Srŏk Cantón Canton Komuna Landkreis Kreis Região Región Région
    Region Estado State County Parish Borough Prefecture Préfecture Governorate Wilaya Muḩāfaz̧at Cercle Emirate
"""
_LONG_BEFORE = (
    "Città metropolitana|Politischer Bezirk|Regional District|Regional Municipality|Thành Phố|Thị Xã|City(?= of)"
)
_AFTER = """
    County District Province Region Department State Oblast Parish Governorate Municipality Prefecture Division Borough
    Shi İlçesi Kommun Kommune Rayon Raion Barrio vald pagasts Gun Okrug Kray Krai Voivodeship Sheng Zizhizhou Shire
"""
_LONG_AFTER = "Regional District|Regional Municipality|District Municipality|Census Area|City and Borough"
WRAPPING = re.compile(
    rf"^(?:{_LONG_BEFORE}|{'|'.join(_BEFORE.split())}) (?:(?:of|de|des|du|del|di|do|da) |(?:d|dell)['’] ?)?"
    rf"|[ -](?:{_LONG_AFTER}|{'|'.join(_AFTER.split())})$",
    re.IGNORECASE,
)

# English reports translate names that are points of the compass.
COMPASS = {
    "north": ("northern", "nord", "norte"),
    "south": ("southern", "sud", "sur", "sul"),
    "east": ("eastern", "est", "este", "leste"),
    "west": ("western", "ouest", "oeste"),
    "central": ("centre", "center", "centro"),
}
_DIRECTION = {word: english for english, others in COMPASS.items() for word in (english, *others)}


def bare_name(name: str) -> str:
    """ "Lucca" for "Provincia di Lucca"."""
    return WRAPPING.sub("", name).strip() or name


def division_keys(name: str) -> set[str]:
    """The keys under which a text may name a division, leaving aside the word for its kind."""
    bare = bare_name(name)
    keys = {key_of(bare), key_of(re.sub(r"^(?:[Tt]he |[Ll]['’] ?|la )| City$", "", bare))}
    directions = [_DIRECTION.get(word, "") for word in re.split(r"[ -]", bare.lower())]
    if all(directions):
        forms = [
            ("central", "centre", "center") if direction == "central" else (direction, f"{direction}ern")
            for direction in directions
        ]
        keys |= {"".join(words) for words in itertools.product(*forms)}
    return keys - {""}


def is_compass_name(key: str) -> bool:
    return bool(re.fullmatch(r"(?:(?:north|south|east|west)(?:ern)?|central|centre|center)+", key))
