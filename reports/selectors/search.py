"""Finding reports by their words."""

import re

from django.contrib.postgres.search import SearchQuery, SearchRank, SearchVector
from django.db.models import Expression, F, Q, QuerySet, Value

from incidents.models import Incident
from language.searching import folded, forms_sought, stemmed
from reports.models import Passage, Report
from reports.selectors.reports import all_reports

_MOST_TERMS = 12


def words_of(text: str, language: str) -> Expression:
    """Stems, and the words as written: "or" and "on" mean something in another language or a phrase."""
    written = f"{folded(text)} {stemmed(text, language)}"
    return SearchVector(Value(folded(text)), config="english") + SearchVector(Value(written), config="simple")


def search_reports(incident: Incident, query: str) -> QuerySet[Report]:
    """Reports that have every word and "quoted phrase", in their text, title, source or file name."""
    reports = all_reports(incident)
    for term in _terms(query):
        passages = Passage.objects.filter(report__incident=incident, words=_query(term))
        is_named = Q(title__icontains=term) | Q(source__icontains=term) | Q(file_name__icontains=term)
        reports = reports.filter(is_named | Q(pk__in=passages.values("report")))
    return reports


def matching_passages(report: Report, query: str) -> QuerySet[Passage]:
    """The passages to show for a report that was found, best first."""
    queries = [_query(term) for term in _terms(query)]
    if not queries:
        return report.passages.none()
    wanted = queries[0]
    for other in queries[1:]:
        wanted |= other
    return report.passages.filter(words=wanted).order_by(SearchRank(F("words"), wanted).desc(), "order")


def _terms(query: str) -> list[str]:
    terms = [phrase or word for phrase, word in re.findall(r'["“]([^"”]+)["”]|(\S+)', query.replace("\0", " "))]
    return [term for term in terms if re.search(r"\w", term)][:_MOST_TERMS]


def _query(term: str) -> SearchQuery:
    query = SearchQuery(folded(term), config="english", search_type="phrase")
    for form in forms_sought(term):
        query |= SearchQuery(form, config="simple", search_type="phrase")
    return query
