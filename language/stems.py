"""Reduces a word's inflections to one key, and nothing more: "powerful" is not "power", as it is to a stemmer."""

import re
from functools import lru_cache

IRREGULAR = {
    form: forms.split()[0]
    for forms in (
        "bend bent", "blow blew blown", "break broke broken", "bring brought", "burn burnt", "catch caught",
        "child children", "come came", "die dying", "dig dug", "fall fell fallen", "freeze froze frozen",
        "give gave given", "go goes going went gone", "hold held", "lose lost", "man men", "person people",
        "rise rose risen", "roof rooves", "run ran", "shake shook shaken", "sink sank sunk", "slide slid",
        "spill spilt", "stick stuck", "strike struck stricken", "sweep swept", "swell swollen", "take took taken",
        "tear tore torn", "throw threw thrown", "woman women", "bus buses", "gas gases",
    )
    for form in forms.split()[1:]
}  # fmt: skip
UNINFLECTED = frozenset({"building", "dwelling", "debris", "news", "evening", "during", "housing", "siding"})
VOWEL = re.compile("[aeiouy]")
WORD = re.compile(r"[^\W_]+")


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """The same key for "collapse", "Collapsed" and "collapsing". It need not be a word."""
    word = word.lower().lstrip("#")
    word = _without_ending(IRREGULAR.get(word, word))
    if len(word) > 3 and word[-1] == word[-2] and word[-1] not in "aeious":
        return word[:-1]
    # Short words keep their "e", or "site" would be "sit" and "pole" would be "poll".
    if len(word) > 4 and word.endswith("e"):
        return word[:-1]
    return word[:-1] + "i" if len(word) > 2 and word.endswith("y") else word


def stems(words: str) -> frozenset[str]:
    return frozenset(map(stem, words.split()))


def _without_ending(word: str) -> str:
    if word in UNINFLECTED:
        return word
    if len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us")):
        return _without_ending(word[:-1])
    for ending in ("ed", "ing"):
        base = word.removesuffix(ending)
        if base != word and VOWEL.search(base) and not word.endswith("eed"):
            # "caved" lost an "e", where "ripped" would have doubled its consonant.
            return base + "e" if re.fullmatch("[^aeiou][aeiou][^aeiouwxy]|di|us", base) else base
    return "dri" if word == "drie" else word
