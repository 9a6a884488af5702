"""Turning lines as they were typeset back into the words that were written."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import pairwise

# Symbol fonts put their bullets in the private use area, and a Word sub-list uses the letter o.
BULLET = re.compile(r"\s*(?:[•▪●■◦○‣⁃·∙➢➤►▶❖✓✔◆♦□\uf000-\uf8ff]\s*|[-–—*+o§](?:\s+|$))")
NUMBERING = re.compile(r"\s*(?:\(?\d{1,2}[.)]|\(?[a-h]\))\s+(?=\S)")
_INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u2060\ufeff\ufffe\uffff\ud800-\uf8ff]")
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_HYPHENS = {0x2010: "-", 0x2011: "-"}
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_WORD_ENDING = re.compile(r"[a-z]{0,3}(?:ing|ed|tion|sion|ment|ture|tie|ly|er|al|ent|ance|ence|age|ous|ive)s?")
_LONGEST_WORD = 60


def clean(text: str) -> str:
    """One line of ordinary characters, with single spaces."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text).translate(_LIGATURES | _HYPHENS)).split())


def ends_sentence(text: str) -> bool:
    return text.rstrip().rstrip("\"”’')]").endswith((".", "!", "?", ":"))


class LineJoiner:
    """Joins the lines of one document, whose own words show whether a hyphen or a break belongs to the word."""

    def __init__(self, lines: Iterable[str]) -> None:
        lines = [line.translate(_LIGATURES | _HYPHENS).lower() for line in lines]
        # A line's first and last words may be halves, so they prove nothing.
        self.words = {word for line in lines for word in _WORD.findall(line)[1:-1]}
        hyphenated = cut = 0
        for line, following in pairwise(lines):
            left, right = _halves(line, following)
            if left and right and left + right in self.words:
                hyphenated += line.rstrip().endswith("-")
                cut += line[-1].isalpha() and left not in self.words
        self.hyphenates = hyphenated > 0
        self.cuts_words = cut >= max(3, len(lines) / 50)  # as some printed web pages do, with no hyphen

    def join(self, text: str) -> str:
        lines = [line for line in text.translate(_HYPHENS).split("\n") if line.strip()]
        return clean("".join(self._ended(line, following) for line, following in pairwise([*lines, ""])))

    def _ended(self, line: str, following: str) -> str:
        bare = line.rstrip()
        if bare.endswith("\xad"):
            return bare
        if following and re.search(r"\w-$", bare[-2:]):
            return bare[:-1] if self._splits_a_word(bare, following) else bare
        is_cut = self.cuts_words and line == bare and bare[-1].isalnum() and self._cuts_a_word(bare, following)
        return line if is_cut else f"{bare} "

    def _cuts_a_word(self, line: str, following: str) -> bool:
        left, right = _halves(line.lower(), following.lower())
        if left and right and left + right in self.words:
            return True
        # A short word or an ending can be half of a longer word by chance.
        is_word = left in self.words and len(left) > 3 and len(right) > 4, right in self.words and len(right) > 2
        is_break = {left, right} <= self.words or (any(is_word) and len(left) > 3 and not _WORD_ENDING.fullmatch(right))
        return bool(re.match(r"[a-z,.)]", following)) and not is_break

    def _splits_a_word(self, line: str, following: str) -> bool:
        left, right = _halves(line.lower(), following)
        if not left or not right.islower() or "-" in left + right or f"{left}-{right}" in self.words:
            return False
        if left + right in self.words:
            return True
        return right not in self.words and (self.hyphenates or bool(_WORD_ENDING.fullmatch(right)))


def _halves(line: str, following: str) -> tuple[str, str]:
    """The word that ends one line, and the one that starts the next."""
    line = line.rstrip().removesuffix("-")[-_LONGEST_WORD:]
    left, right = _WORD.findall(line), _WORD.match(following.lstrip())
    return left[-1] if left and line.endswith(left[-1]) else "", right[0] if right else ""
