from core.jobs import Stage, follow, register
from media.events import ITEMS_CHANGED


def refresh(scope: int, item_ids: list[int]) -> None:
    from situation.services.subevents import refresh_subevents

    refresh_subevents(scope, item_ids)


# A change of scale regroups the whole incident, which takes a minute at 100,000 items.
REFRESH = register(Stage("situation.subevents", refresh, batch=5000, seconds=1800))

follow(ITEMS_CHANGED, REFRESH)
