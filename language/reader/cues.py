"""Which texts are worth the network's time. These words decide nothing else."""

import re
from collections.abc import Sequence

from language.measures import OwnMeasure
from language.numbers import find_numbers
from language.reader.wordings import occurrences

_CASUALTY = (
    r"dea[dt]|\bdie[ds]?\b|kill|fatal|\bbod[yi]|deceas|perish|drown|\bli[fv]es?\b|electroc|injur|wound|hurt|missing"
    r"|muer|muri|fallec|herid|lesion|desaparec|\bmor[rt]|décè|décéd|\btu[ée]|noy|péri|bless|dispar|óbito|ferid|\bvid?[ae]s?\b"
)
_OTHER = (
    r"toll|claim|casualt|victim|unaccount|whereabouts|search|affect|impact|\bhit\b|displac|homeless|evacu|relocat"
    r"|uproot|\bfle[de]|moved|IDP|shelter|refug|camp|cent(?:re|er|ro)|accommodat|home|hous|\bhuts|dwelling|residen|people"
    r"|person|famil|villager|destr|damag|víctima|deces|cuerpo|cadáver|afec?t|damnific|desplaz|desaloj|alberg|vivienda"
    r"|casa|corp[so]|bilan|sinistr|déplac|évacu|abri|héberg|maison|habita|logement|ménage|pessoa|atingid|desloc|morad"
)
_CASUALTY_CUE, _CUE = re.compile(_CASUALTY, re.I), re.compile(f"{_CASUALTY}|{_OTHER}", re.I)


def may_count(text: str, language: str = "en", own: Sequence[OwnMeasure] = (), *, before: str = "") -> bool:
    """False where the text surely gives no measure, which takes some microseconds to tell."""
    if not _CUE.search(f"{before} {text}") and not any(occurrences(text, measure) for measure in own):
        return False
    return bool(find_numbers(text, language, articles=bool(_CASUALTY_CUE.search(text))))
