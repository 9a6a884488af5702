"""Urgent items alert one by one. Bursts are counted item by item, and looked for once the queue has been counted."""

from alerts.events import TALLIES_CHANGED
from core.jobs import Queue, Stage, follow, register
from hotspots.events import SUBEVENTS_CHANGED
from media.events import ITEMS_CHANGED, URGENT_RECEIVED


def alert_urgent(scope: int, item_ids: list[int]) -> None:
    from alerts.services.urgent import refresh_urgent_alerts

    refresh_urgent_alerts(scope, item_ids)


def tally(scope: int, item_ids: list[int]) -> None:
    from alerts.services.bursts.tallying import tally_items

    tally_items(scope, item_ids)


def detect(scope: int, _: list[int]) -> None:
    from alerts.services.bursts.detecting import detect_bursts

    detect_bursts(scope)


def recount(scope: int, _: list[int]) -> None:
    from alerts.services.bursts import recounting

    recounting.recount(scope)


def alert_subevents(scope: int, subevent_ids: list[int]) -> None:
    from alerts.services.bursts.subevents import refresh_subevent_alerts

    refresh_subevent_alerts(scope, subevent_ids)


URGENT = register(Stage("alerts.raise-urgent", alert_urgent, Queue.FIELD, batch=2000))
register(Stage("alerts.recount", recount, seconds=7200))  # queued by migrations

follow(URGENT_RECEIVED, URGENT)  # before its file is decoded, which may take long or fail
follow(ITEMS_CHANGED, URGENT)
follow(ITEMS_CHANGED, register(Stage("alerts.tally-items", tally, batch=2000, seconds=1800)))
follow(TALLIES_CHANGED, register(Stage("alerts.find-bursts", detect, seconds=1800)), whole_scope=True)
follow(SUBEVENTS_CHANGED, register(Stage("alerts.watch-subevents", alert_subevents, batch=200, seconds=1800)))
