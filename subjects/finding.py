"""Finding subjects in text, by their names, terms and stored WordNet synonyms."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from django.core.exceptions import ValidationError

from core.errors import Refused
from subjects.models import Subject
from subjects.terms.matching import SubjectMatcher, SubjectMention
from subjects.terms.notation import parse_term
from subjects.terms.tree import Node, ancestors, matcher_for

if TYPE_CHECKING:
    from spacy.tokens import Doc

__all__ = ["SubjectMention", "find_subjects", "may_mention", "subject_ancestors", "validate_terms"]


def find_subjects(docs: "Iterable[Doc]") -> list[list[SubjectMention]]:
    """Each text's mentions, in order, denied and forecast ones too. Reads the tree afresh, in one query."""
    matcher = _matcher()
    return [matcher.find(doc) for doc in docs]


def may_mention(docs: "Iterable[Doc]") -> list[bool]:
    """For texts that are only tokenised: false where parsing would find no subject."""
    matcher = _matcher()
    return [matcher.may_find(doc) for doc in docs]


def subject_ancestors() -> dict[int, list[int]]:
    """The subjects above each one, nearest first."""
    return ancestors(Subject.objects.values_list("pk", "parent"))


def _matcher() -> SubjectMatcher:
    rows = Subject.objects.order_by("id").values_list("id", "parent_id", "name", "terms", "synonyms")
    return matcher_for(tuple(Node(pk, parent, name, (*terms,), (*words,)) for pk, parent, name, terms, words in rows))


def validate_terms(terms: Iterable[str]) -> None:
    """A validator for a form's list of terms."""
    for term in terms:
        try:
            parse_term(term)
        except Refused as error:
            raise ValidationError(str(error)) from error
