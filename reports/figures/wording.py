"""The words in which reports give each measure, as pieces of regular expressions."""

import re

from reports.figures.measures import Measure


def pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


# What is counted
PEOPLE = (
    r"(?:people|persons?|individuals?|residents?|inhabitants|civilians?|citizens|victims?|others|villagers|occupants"
    r"|ppl)\b"
)
GROUP = (
    r"(?:child(?:ren)?|wom[ae]n|m[ae]n|girls?|boys?|adults?|minors|infants?|bab(?:y|ies)|students?|patients?|staff"
    r"|\w*workers?|firefighters?|fisherm[ae]n|farmers?|soldiers?|officers?|volunteers?|tourists?|passengers?"
    r"|teachers?|drivers?|miners?|migrants?|refugees|nationals|members)\b"
)
FAMILIES = r"(?:famil(?:y|ies)|households?|HHs?)\b"
HOMES = (
    r"(?:homes?|houses?|dwellings?|residences?|housing(?: units?| structures)?"
    r"|residential (?:buildings?|structures?|propert(?:y|ies)|units?))\b(?! (?:owners?|of worship))"
)
SHELTER = (
    r"(?:shelters?|(?:evacuation|relief|reception|accommodation|collective|displacement|transit|welfare|safety)"
    r" (?:cent(?:er|re)s?|camps?|sites?)|(?-i:ECs))\b"
)
_IN_SHELTER = rf"(?:in|inside|at|to|into|across) (?:(?!and\b|need\b|or\b|of\b)[\w,’'-]+ ){{0,5}}{SHELTER}"
_WHOLLY = r"(?:totally|completely|fully)"

# A noun that is itself the measure: "12 deaths".
NOUNS = {
    Measure.DEAD: r"(?:deaths?|fatalit(?:y|ies)|(?<!water )(?:dead )?bodies(?! of water))\b(?! certif)",
    Measure.INJURED: r"injur(?:y|ies)\b",
    Measure.MISSING: r"disappearances\b",
    Measure.DISPLACED: r"(?:IDPs?|evacuees?|displacements)\b(?! (?:sites?|camps?|settlements?|famil|household))",
    Measure.SHELTERED: r"(?:shelterees|shelter (?:occupants|residents|clients))\b",
}
# What became of them: "12 people died". Where two fit, the earlier wins.
STATES = {
    Measure.DEAD: r"(?:dead|died|killed|deceased|perished|drowned|(?:lost|losing) (?:their|his|her) li(?:fe|ves))\b",
    Measure.INJURED: r"(?:injured|wounded|hurt|(?:sustain\w*|suffer\w*|treated for|with) (?:\w+ ){0,2}injuries)\b",
    Measure.MISSING: r"(?:missing|unaccounted|disappeared)\b",
    Measure.SHELTERED: (
        rf"(?:shelter(?:ed|ing)\b|(?:t[ao]\w+|found|s(?:ought|eek\w*)) (?:temporary )?(?:shelter|refuge)\b"
        rf"|(?:s(?:ought|eek\w*) safety )?{_IN_SHELTER})"
    ),
    Measure.DISPLACED: r"(?:displaced|homeless|evacuated|relocated|uprooted|fled|(?:flee|leave|from) their homes)\b",
    Measure.HOMES_DESTROYED: (
        rf"(?:(?<!partially )(?<!partly )(?:destroyed|collapsed)|{_WHOLLY} damaged|(?:washed|swept) away"
        r"|burn(?:ed|t) down|razed|flattened|levell?ed|demolished|lost(?! (?:power|elec|water|their|its|roof)))\b"
    ),
    Measure.HOMES_DAMAGED: (
        r"(?:damaged|part(?:ial)?ly (?:destroyed|collapsed)"
        r"|(?:sustain\w*|suffer\w*|receiv\w*|experienc\w*|had|with) (?:\w+ ){0,3}damages?)\b"
    ),
}
# What the disaster did: "killed 12".
VERBS = {
    Measure.DEAD: r"kill(?:ed|ing|s)|(?:claim\w+|t(?:ook|aken|aking)|cost) the li(?:fe|ves) of|deaths? of|drowned",
    Measure.INJURED: r"injur(?:ed|ing|es)|wound(?:ed|ing)|injuries to",
    Measure.MISSING: r"disappearance of",
    Measure.SHELTERED: r"shelter(?:ed|ing)",
    Measure.DISPLACED: r"(?:displac|evacuat|uproot)(?:ed|ing|es)|(?:displacement|evacuation) of",
    Measure.HOMES_DESTROYED: (
        r"(?<!partially )destroy(?:ed|ing|s)|(?<!partial )(?:destruction|collapse|loss) of|(?:washed|swept) away"
        r"|razed|flattened"
    ),
    Measure.HOMES_DAMAGED: (
        r"damag(?:ed|ing|es)|damages? (?:(?:has been|was|is) \w+ )?to|partial destruction of|partially destroy\w+"
    ),
}
HOSTING = r"host(?:s|ed|ing)?|hous(?:es?|ed|ing)|accommodat(?:es?|ed|ing)|hold(?:s|ing)|held|occupied by|with"
LOOSE = pattern(r"evacu|relocated|homeless|bodies|\bm(?:aj|in)or\b|severe|serious|slight|\bin?direct|\bdirect")

# Words that may stand between a number's noun and its state, without starting to say something else.
LINK = (
    r"(?:\w+ly|ha(?:ve|s|d)|been|being|be|w(?:as|ere)|are|is|remain\w*|still|now|also|already|since|so far|to date|that"
    r"|who|which|as|to|left|made|rendered|went|gone|got|found|reported|confirmed|recorded|registered|declared|listed"
    r"|known|said|believed|feared|presumed|considered|estimated|assessed|identified|continues?|forced|living|staying"
    r"|housed|hosted|accommodated|moved|taken|transferred|placed|either|in total|total|overall|nationwide|countrywide"
    r"|will|would|could|may|might|expected|projected|likely|(?:affected|impacted|rescued) and)\b"
)

WHOLE_AREA = pattern(
    r"\b(?:nation(?:wide|ally|al (?:death )?(?:toll|total))|country-?wide|state-?wide"
    r"|(?:across|throughout) the (?:country|state))\b"
)
LONG_RUNNING = pattern(r"\b(?:this year|since January|between January|(?:first|second|third|last) quarter|Q[1-4])\b")

# A message without any of these holds no figure, and is not analysed.
HINT = pattern(
    r"dea[dt]|died|kill|fatal|bodies|deceas|perish|drown|\bli[fv]e|toll|injur|wound|hurt|missing|unaccount|disappear"
    r"|displac|homeless|evacu|relocat|uproot|fle[de]|IDP|shelter|refuge|camp|cent(?:re|er)|site|\bECs\b|homes?\b|hous"
    r"|dwelling|residen"
)
