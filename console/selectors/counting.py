from django.db.models import QuerySet

MOST_COUNTED = 1000


def count_some(rows: QuerySet) -> int:
    """The number of rows, or one more than `MOST_COUNTED` if there are more: a full count would read them all."""
    return rows.order_by().values("pk")[: MOST_COUNTED + 1].count()
