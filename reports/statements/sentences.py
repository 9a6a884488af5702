"""A passage's sentences, and the clause that each word is in."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from language.sentences import sentences
from reports.statements.parts import NamedPlace, ParsedPassage
from subjects.terms.matching import SubjectMention

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

LONGEST = 1200  # characters. Text with no full stops is cut here, which keeps the work on a sentence bounded.
CLAUSE_RELATIONS = frozenset({"conj", "advcl", "ccomp", "parataxis", "relcl"})
SUBJECT_RELATIONS = frozenset({"nsubj", "nsubjpass", "expl", "csubj"})
CONTRASTS = frozenset({"while", "whilst", "whereas", "but", "although", "though", "however", "meanwhile", "unlike"})

Found = TypeVar("Found", NamedPlace, SubjectMention)


@dataclass(frozen=True)
class Happening:
    """A subject's mention, as words of a sentence."""

    subject_id: int
    words: tuple["Token", ...]

    @property
    def start(self) -> int:
        return self.words[0].i

    @property
    def end(self) -> int:
        return self.words[-1].i + 1

    @cached_property
    def head(self) -> "Token":
        """The word that the others hang on."""
        return min(self.words, key=lambda word: sum(1 for _ in word.ancestors))


@dataclass
class Sentence:
    span: "Span"
    places: Sequence[NamedPlace]
    happenings: list[Happening]

    def clause(self, word: "Token") -> tuple[int, int]:
        """Equal for the words of one clause. A semicolon ends a clause whatever the parse says."""
        verb = next((one for one in (word, *word.ancestors) if _heads_clause(one)), word)
        return bisect_left(self._semicolons, word.i), verb.i

    def words_between(self, start: int, end: int) -> list["Token"]:
        return list(self.span.doc[max(start, self.span.start) : max(min(end, self.span.end), self.span.start)])

    @cached_property
    def text(self) -> str:
        return self.span.text.lower()

    @cached_property
    def _semicolons(self) -> list[int]:
        return [word.i for word in self.span if word.text == ";"]


def sentences_of(passage: ParsedPassage) -> list[Sentence]:
    spans = (tokens_at(passage.doc, start, end) for start, end in sentences(passage.doc.text, LONGEST))
    return cut(passage, [span for span in spans if len(span)])


def cut(passage: ParsedPassage, spans: list["Span"]) -> list[Sentence]:
    """Give each span its places and subjects. A subject whose words lie in two cells goes with the later one."""
    places = sorted(passage.places, key=_start)
    subjects = sorted(passage.subjects, key=_start)
    found = []
    for span in spans:
        happenings = sorted((_happening(passage.doc, one) for one in _in(span, subjects)), key=lambda one: one.start)
        found.append(Sentence(span, _in(span, places), happenings))
    return found


def tokens_at(doc: "Doc", start: int, end: int) -> "Span":
    span = doc.char_span(start, end, alignment_mode="expand")
    return doc[0:0] if span is None else span


def _in(span: "Span", found: list[Found]) -> list[Found]:
    return found[bisect_left(found, span.start_char, key=_start) : bisect_left(found, span.end_char, key=_start)]


def _start(mention: NamedPlace | SubjectMention) -> int:
    return mention.words[-1][0] if isinstance(mention, SubjectMention) else mention.start


def _happening(doc: "Doc", mention: SubjectMention) -> Happening:
    words = [word for start, end in mention.words for word in tokens_at(doc, start, end)]
    return Happening(mention.subject_id, tuple(words))


def _heads_clause(word: "Token") -> bool:
    if word.dep_ == "ROOT":
        return True
    is_verb = word.pos_ in ("VERB", "AUX") and word.dep_ in CLAUSE_RELATIONS
    return is_verb and any(child.dep_ in SUBJECT_RELATIONS for child in word.children)
