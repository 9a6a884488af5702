"""A text's content words, found without a parser, as every message passes through here."""

import re

from core.text import LINK_OR_HANDLE
from language.stems import stem

WORD = re.compile(r"(?<!\w)[^\W\d_]{3,30}(?!\w)")
NOT_WORDS = re.compile(rf"{LINK_OR_HANDLE.pattern}|\w+n['’]t\b")
STOP_WORDS = frozenset(
    """
    about above after again against ago all almost along already also although always among and another any anyone
    anything are around away back because been before being below between both but can cannot come could did does doing
    done due during each either else even ever every everyone few for from further get gets getting going got had has
    have having her here hers herself him himself his how however into its itself just last least less let like made
    make many may maybe might more most much must near never new next nor not nothing now off once one only onto other
    others our ours out over own per please quite rather really said same say says see seen several she should since
    some someone something still such than that the their theirs them themselves then there these they this those
    though three through thus too toward towards two under until upon very via was well were what when where whether
    which while who whom whose why will with within without would yes yet you your yours amp
    today tonight tomorrow yesterday morning afternoon evening night day days hour hours minutes time week
    monday tuesday wednesday thursday friday saturday sunday
    """.split()  # noqa: SIM905
)


def content_words(text: str) -> dict[str, str]:
    """Each word's stem with its first spelling, in order."""
    words: dict[str, str] = {}
    for word in WORD.findall(NOT_WORDS.sub(" ", text.lower())):
        if word not in STOP_WORDS:
            words.setdefault(stem(word), word)
    return words
