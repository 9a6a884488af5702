"""Finding reports by their words."""

import re

from django.contrib.postgres.search import SearchQuery, SearchRank, SearchVector
from django.db.models import Expression, F, Q, QuerySet, Value

from core.text import without_accents
from incidents.models import Incident
from reports.models import Passage, Report
from reports.selectors.reports import all_reports

_MOST_TERMS = 12


def words_of(text: str) -> Expression:
    """English stems, and the words as written: "or" and "on" mean something in another language or a phrase."""
    folded = Value(_folded(text))
    return SearchVector(folded, config="english") + SearchVector(folded, config="simple")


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
    folded = _folded(term)
    return SearchQuery(folded, config="english", search_type="phrase") | SearchQuery(
        folded, config="simple", search_type="phrase"
    )


def _folded(text: str) -> str:
    """Without accents, and with hyphens as spaces, since people type names both ways."""
    return re.sub(r"[-/<>]", " ", without_accents(text))
