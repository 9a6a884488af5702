"""The words for numbers in English, Spanish, French and Portuguese."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Numerals:
    values: dict[str, int]  # words that are added up: "twenty", "three"
    scales: dict[str, int]  # words that multiply what stands before them: "thousand"
    rough: dict[str, int]  # scales that only estimate: "une centaine"
    articles: frozenset[str]  # they may mean one, and mostly don't
    half: frozenset[str]
    joiner: str  # "and"
    months: str  # a regular expression, as are the three hedges
    at_most: str
    at_least: str
    about: str


def _series(words: str, first: int, step: int = 1) -> dict[str, int]:
    """Spellings of one number are joined by a slash."""
    return {form: first + step * at for at, word in enumerate(words.split()) for form in word.split("/")}


def _hundreds(stems: str) -> dict[str, int]:
    return {stem + ending: value for stem, value in _series(stems, 200, 100).items() for ending in ("os", "as")}


ENGLISH = Numerals(
    values=_series("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen", 0)
    | _series("sixteen seventeen eighteen nineteen", 16)
    | _series("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10),
    scales={"dozen": 12, "hundred": 100, "thousand": 1000, "lakh": 10**5, "lakhs": 10**5, "million": 10**6}
    | {"mn": 10**6, "crore": 10**7, "billion": 10**9},
    rough={},
    articles=frozenset({"a", "an"}),
    half=frozenset({"half"}),
    joiner="and",
    months="jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may(?! (?:be|have))|june?|july?|aug(?:ust)?"
    "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?",
    at_most="up to|as many as|(?:fewer|less) than|no more than",
    at_least="at least|no (?:fewer|less) than|more than|over|above|upwards of|in excess of|exceed(?:s|ed|ing)",
    about=r"about|around|approx(?:imately|\.)?|nearly|almost|some|roughly|close to|(?:an )?estimated",
)
SPANISH = Numerals(
    values=_series("cero uno dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince", 0)
    | _series("dieciséis/dieciseis diecisiete dieciocho diecinueve veinte veintiuno/veintiuna/veintiún", 16)
    | _series("veintidós/veintidos veintitrés/veintitres veinticuatro veinticinco veintiséis/veintiseis", 22)
    | _series("veintisiete veintiocho veintinueve", 27)
    | _series("treinta cuarenta cincuenta sesenta setenta ochenta noventa cien/ciento", 30, 10)
    | _hundreds("doscient trescient cuatrocient quinient seiscient setecient ochocient novecient"),
    scales={"docena": 12, "docenas": 12, "mil": 1000, "millón": 10**6, "millon": 10**6, "millones": 10**6},
    rough={"decena": 10, "veintena": 20, "treintena": 30, "centenar": 100, "centenares": 100, "millar": 1000},
    articles=frozenset({"un", "una"}),
    half=frozenset({"medio", "media"}),
    joiner="y",
    months="enero|febrero|marzo|abril|mayo|junio|julio|agosto|sep?tiembre|octubre|noviembre|diciembre",
    at_most="hasta|menos de",
    at_least="al menos|por lo menos|como mínimo|no menos de|m[aá]s de",
    about="unos|unas|casi|cerca de|alrededor de|aproximadamente|en torno a",
)
FRENCH = Numerals(
    values=_series("zéro un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize", 0)
    | _series("vingt trente quarante cinquante soixante septante quatre-vingt/quatre-vingts/huitante nonante", 20, 10),
    scales={"douzaine": 12, "cent": 100, "cents": 100, "mille": 1000, "million": 10**6, "millions": 10**6},
    rough={"quinzaine": 15, "centaine": 100, "centaines": 100, "millier": 1000}
    | _series("dizaine vingtaine trentaine quarantaine cinquantaine soixantaine", 10, 10),
    articles=frozenset({"un", "une"}),
    half=frozenset({"demi"}),
    joiner="et",
    months="janvier|février|mars|avril|mai|juin|juillet|août|septembre|octobre|novembre|décembre",
    at_most="jusqu['’]à|moins de",
    at_least="au moins|pas moins de|plus d[e'’]",
    about="environ|quelque|près d[e'’]|presque|autour de",
)
PORTUGUESE = Numerals(
    values=_series("zero um dois/duas três/tres quatro cinco seis sete oito nove dez onze doze treze", 0)
    | _series("catorze/quatorze quinze dezesseis/dezasseis dezessete/dezassete dezoito dezenove/dezanove", 14)
    | _series("vinte trinta quarenta cinquenta sessenta setenta oitenta noventa cem/cento", 20, 10)
    | _hundreds("duzent trezent quatrocent quinhent seiscent setecent oitocent novecent"),
    scales={"dúzia": 12, "mil": 1000, "milhão": 10**6, "milhões": 10**6},
    rough={"dezena": 10, "centena": 100, "centenas": 100, "milhar": 1000},
    articles=frozenset({"um", "uma"}),
    half=frozenset({"meio", "meia"}),
    joiner="e",
    months="janeiro|fevereiro|março|abril|maio|junho|julho|agosto|setembro|outubro|novembro|dezembro",
    at_most="até|menos de",
    at_least="pelo menos|ao menos|no mínimo|mais de",
    about="cerca de|quase|aproximadamente|perto de|em torno de",
)

NUMERALS = {"en": ENGLISH, "es": SPANISH, "fr": FRENCH, "pt": PORTUGUESE}
