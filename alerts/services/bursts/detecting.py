"""Looking for bursts again, among the terms and days that changed counts can affect."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from django.db.models import F, Q, QuerySet

from alerts.bursts.counting import DAY, EVERYTHING, WORD, time_of
from alerts.bursts.detector import BurstDetector
from alerts.bursts.statistics import FEWEST_VOICES
from alerts.models import Burst, Tally
from alerts.services.bursts.alerting import settle_bursts
from alerts.services.bursts.tallying import first_slot, series
from core.locks import lock

# Every term is judged against the whole stream, so all are looked at again once a day's total has moved by this much.
DRIFT = 0.02
REACH = range(-1, 3)  # the days, from that of a changed count, on which a burst that it affects may begin
LEAST_IN_A_DAY = (FEWEST_VOICES + 1) // 2  # a burst may straddle midnight
TERMS_AT_ONCE = 2000


def detect_bursts(incident_id: int) -> None:
    lock("bursts", incident_id)
    tallies = Tally.objects.filter(incident=incident_id)
    stale, streams = tallies.filter(is_stale=True), tallies.filter(term=EVERYTHING)
    steady = Q(total__gt=F("checked_total") * (1 - DRIFT), total__lt=F("checked_total") * (1 + DRIFT))
    drifted = set(stale.filter(term=EVERYTHING).exclude(steady).values_list("day", flat=True))
    changed = defaultdict(set)
    for day, term in stale.exclude(day__in=drifted).values_list("day", "term"):
        changed[day].add(term)
    reached = {day + gap for day in drifted | changed.keys() for gap in REACH}
    began = first_slot(incident_id)
    known: list[Burst] = []
    found: list[Burst] = []
    for day in streams.filter(day__in=reached).values_list("day", flat=True):
        bursts = Burst.objects.filter(
            incident=incident_id, since__range=(time_of(day * DAY), time_of(day * DAY + DAY - 1))
        )
        known += (of_day := list(bursts))
        frequent = tallies.filter(day__in=[day, day + 1], total__gte=LEAST_IN_A_DAY)
        if not any(day - gap in drifted for gap in REACH):
            terms = {term for gap in REACH for term in changed[day - gap]} | {burst.term for burst in of_day}
            frequent = frequent.filter(term__in=terms)
        found += _beginning_on(incident_id, day, frequent, began)
    settle_bursts(incident_id, known, found)
    streams.filter(day__in=drifted).update(checked_total=F("total"))
    stale.update(is_stale=False)


def _beginning_on(incident_id: int, day: int, tallies: QuerySet[Tally], began: int) -> Iterator[Burst]:
    days = range(day - 2, day + 2)
    origin, every_term = days[0] * DAY, sorted(set(tallies.values_list("term", flat=True)))
    [totals] = series(incident_id, [EVERYTHING], days)
    for first in range(0, len(every_term), TERMS_AT_ONCE):
        terms = every_term[first : first + TERMS_AT_ONCE]
        counts = series(incident_id, terms, days)
        is_word = np.array([term.startswith(WORD) for term in terms])
        for span in BurstDetector().find(counts, totals, is_word, began - origin):
            if (origin + span.start) // DAY == day:
                yield Burst(
                    incident_id=incident_id,
                    term=terms[span.row],
                    since=time_of(origin + span.start),
                    until=time_of(origin + span.stop),
                    count=span.count,
                    expected=span.expected,
                )
