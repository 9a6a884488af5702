"""Words without which a sentence hardly gives a measure, in all four languages.

They spare the network most texts, and where it finds a measure that has none of its words, the figure is in doubt.
"""

import re
from collections.abc import Sequence

from language.measures import Measure, OwnMeasure
from language.numbers import find_numbers
from language.reader.wordings import occurrences

_HOMES = (
    r"home|hous|\bhuts?\b|dwelling|resid[eê]n[ct]|destr|damag|vivienda|casa|maison|habita[tç]|logement|\bcases\b"
    r"|moradia"
)
_WORDS = {
    Measure.DEAD: (
        r"dea[dt]|\bdie[ds]?\b|kill|fatal|\bbod[yi]|deceas|perish|drown|\bli[fv]es?\b|toll|claim|casualt|electroc|buried"
        r"|v[ií]c?tim|muer|muri|fallec|deces|perec|ahog|cad[aá]ver|cuerpo|\bvi(?:da|e)s?\b|\bmat[oóa]|\bmor[rt]"
        r"|d[ée]c[èé][sd]|\btu[ée]|noy|péri|corp[so]|bilan|balan[cç]|enterr|[óo]bito|falec"
    ),
    Measure.INJURED: r"injur|wound|hurt|burns|hospital|herid|hiri|lesion|bless|\bferi",
    Measure.MISSING: (
        r"missing|unaccount|whereabouts|search|looking|digging|disappear|contact|found|returned"
        r"|desaparec|localiza|paradero|busca|dispar|introuv|manqu|recherch|procura"
    ),
    Measure.DISPLACED: (
        r"displac|[eé]vacu|relocat|uproot|\bfle[de]|\bmove|shifted|transferred|IDP|home|houses|safe[rt]|roof|desplaz"
        r"|to leave|desaloj|reubic|traslad|hogar|techo|casa|vivienda|déplac|abri|toit|domicile|maison|fui|desloc|retira"
        r"|forced out|abandon|\bleft the\b|realoj|relog|logis\b|chass[ée]|chez e[ul]"
    ),
    Measure.SHELTERED: (
        r"shelter|refug|camp|cent(?:re|er|ro)|\bECs?\b|site|accommodat|hous(?:ed|ing)|host|staying|school|slep"
        r"|the night|alberg|abri|héberg|accueil|acolh"
    ),
    Measure.AFFECTED: r"af+ec|afet|impact|\bhits?\b|victim|suffer|reeling|lives|maroon|damnific|sinistr|touch|\bating",
    Measure.HOMES_DESTROYED: _HOMES,
    Measure.HOMES_DAMAGED: _HOMES,
}
CUES = {measure: re.compile(words, re.I) for measure, words in _WORDS.items()}
CASUALTIES = (Measure.DEAD, Measure.INJURED, Measure.MISSING)  # the measures that "a man" or "une femme" can count


def may_count(text: str, language: str = "en", own: Sequence[OwnMeasure] = (), *, before: str = "") -> bool:
    """False where the text surely gives no measure. It takes some microseconds."""
    numbers = find_numbers(text, language, articles=True)
    if all(number.is_article for number in numbers):
        return bool(numbers) and any(CUES[measure].search(text) for measure in CASUALTIES)
    both = f"{before} {text}"
    return any(cue.search(both) for cue in CUES.values()) or any(occurrences(text, measure) for measure in own)
