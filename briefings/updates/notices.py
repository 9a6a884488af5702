"""Orders, closures, openings and a hazard's advance. Words find them, and the reader says whether they hold."""

import re
from collections.abc import Iterator

from core.text import without_accents
from language.reader import Disaster, Reading, Stance

_HAZARD = r"(?:wild|bush)?fires?|flames|blaze|(?:flood)?waters?|flood\w*|lava|smoke|spill|surge|fuego|incendi\w+|llamas"
_HAZARD += r"|aguas?|eaux?|in[ou]nda\w+|crue|feu|flammes|fogo|chamas|enchente|cheia"
_ADVANCE = r"reach|spread|enter|jump|cross|advanc|moved? into|alcanz|lleg|avan[zc]|propag|attei|gagn|ating|cheg|alastr"
# Without accents.
KINDS = {
    "evacuation": r"evacua\w*|evacue[sr]?\b|\b(?:must|ordered to|told to) (?:leave|go)\b|\bmoved out\b"
    r"|\bleave (?:now|at once|immediately)|\breturn home\b|\bre-?entry|repopulat\w+|desalojar\w*|desocupa\w+",
    "confinement": r"curfew|shelter[ -]in[ -]place|stay[ -](?:at[ -]home|indoors)|lockdown|toque de (?:queda|recolher)"
    r"|couvre-feu|confinement|recolher obrigatorio",
    "water": r"\bboil\b|do[ -]not[ -]drink|herv[ia]\w*|bouillir|ebullition|ferv[ea]\w*",
    "emergency": r"state of (?:emergency|disaster|calamity)|(?:estado|situacao) de (?:emergencia|calamida)"
    r"|etat d.urgence",
    "closure": r"\bclos(?:ed|es|ing|ures?)\b|(?<=will )close\b|\bshut\b|suspend\w+|cerra(?:d|r|ron)\w*|cierres?\b"
    r"|\bferme[es]{1,2}\b|\bferme\b(?<=est ferme)|fermeture|fech(?:ad|ou|am)\w*|interditad\w+|encerrad\w+",
    "opening": r"\bre-?open\w*|\bopen(?:s|ed)\b|(?:(?<=is )|(?<=are )|(?<=now )|(?<=will ))open\b"
    r"|\b(?:re)?ab(?:iert|ri[oeur]|ert)\w*|\bhabilit\w+|\b(?:re?)?ouver(?:t|ture)\w*",
    "advance": rf"\b(?:{_HAZARD})(?= (?:\S+ ){{0,3}}(?:{_ADVANCE}))",
}
_FOUND = re.compile("|".join(f"(?P<{kind}>{words})" for kind, words in KINDS.items()), re.I)
_ACCESS = ("closure", "opening")


def notices(reading: Reading, disaster: Disaster) -> Iterator[tuple[str, str]]:
    """Each as what it concerns and its state, such as ("evacuation", "evacuation ended")."""
    text = reading.sentence
    for found in _FOUND.finditer(bare if len(bare := without_accents(text)) == len(text) else text):
        kind, stance = str(found.lastgroup), disaster.stance(reading, found.span())
        if stance is Stance.FORECAST:  # a warning stands beside an order, and does not end it
            yield f"{kind} foreseen", kind
        elif stance in (Stance.STATED, Stance.ENDED):
            yield "access" if kind in _ACCESS else kind, f"{kind} {stance}"
