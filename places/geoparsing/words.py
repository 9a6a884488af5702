"""A text's words, with hashtags taken apart."""

import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

from language.languages import ENGLISH
from places.gazetteer.spelling import SHORT_FORMS, WORD, fold
from places.geoparsing.lexicon import Usage, usage_abroad, usage_of

TOKEN = re.compile(rf"(?P<skip>https?://\S+|www\.\S+|@[\w.-]+)|#(?P<tag>\w+)|{WORD.pattern}")
JOINING = re.compile(r"\s{0,3}[-‐‑–]\s{0,3}|\s{1,3}|[_'’‘`´]\s?|")

# What people put around a name in a hashtag that has no capitals to split it by.
TAG_START = re.compile(
    r"(?:prayfor|prayersfor|help|save|rebuild|standwith|sos|hurricane|cyclone|typhoon)(?=\w{4})", re.I
)
TAG_END = re.compile(
    r"(?<=\w{4})(?:flood(?:s|ing)?|(?:wild)?fires?|rains?|(?:earth)?quake|storms?|strong|relief|weather|wx|news"
    r"|tornado|landslides?|traffic|rescue|eq)*\d*$",
    re.I,
)


class Word(NamedTuple):
    start: int
    end: int
    text: str
    key: str
    in_tag: bool
    is_joined: bool  # only a space, hyphen or apostrophe parts it from the word before, so one name can hold both
    language: str = ENGLISH

    @property
    def usage(self) -> Usage:
        return usage_of(self.key) if self.language == ENGLISH else usage_abroad(self.text, self.key, self.language)

    @property
    def is_capitalised(self) -> bool:
        return not self.text[0].islower()


def split_words(text: str, language: str = ENGLISH) -> list[Word]:
    words: list[Word] = []
    for token in TOKEN.finditer(text):
        if token["skip"]:
            continue
        spans = _tag_parts(token["tag"], token.start("tag")) if token["tag"] else [token.span()]
        for start, end in spans:
            is_joined = bool(words) and _joins(words[-1], text[words[-1].end : start])
            word = text[start:end]
            words.append(Word(start, end, word, fold(word), bool(token["tag"]), is_joined, language))
    return words


def _joins(before: Word, gap: str) -> bool:
    if gap in (".", ". "):
        return before.text.lower() in SHORT_FORMS or (len(before.text) == 1 and before.text.isalpha())
    return gap == " " or bool(JOINING.fullmatch(gap))


def _tag_parts(tag: str, offset: int) -> Iterator[tuple[int, int]]:
    for part in WORD.finditer(tag):
        word = part.group()
        cuts = {0, len(word)} | {at for at in range(1, len(word)) if _starts_a_word(word, at)}
        if len(word) < 60:
            cuts |= {found.end() for found in [TAG_START.match(word)] if found}
            cuts |= {found.start() for found in [TAG_END.search(word)] if found}
        for start, end in itertools.pairwise(sorted(cuts)):
            yield offset + part.start() + start, offset + part.start() + end


def _starts_a_word(tag: str, at: int) -> bool:
    before, here, after = tag[at - 1], tag[at], tag[at + 1 : at + 2]
    return before.isdigit() != here.isdigit() or (here.isupper() and (before.islower() or after.islower()))
