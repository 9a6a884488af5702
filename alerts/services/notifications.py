"""Queueing notifications, in the transaction that gives cause for them."""

from collections.abc import Sequence

from django.db import transaction

from alerts.events import DELIVER
from alerts.models import Alert, Notification, Recipient
from alerts.selectors.recipients import recipients_of
from core.jobs import INSTALLATION, enqueue


def notify(incident_id: int, alerts: Sequence[Alert], reason: Notification.Reason) -> None:
    recipients = list(recipients_of(incident_id).values_list("pk", flat=True)) if alerts else []
    if not recipients:
        return
    Notification.objects.bulk_create(
        Notification(recipient_id=pk, alert=alert, reason=reason) for pk in recipients for alert in alerts
    )
    enqueue(DELIVER, INSTALLATION, recipients)


@transaction.atomic
def send_test(recipient: Recipient) -> None:
    """It takes the same way as a call, so it tests the workers and their network too."""
    recipient.notifications.get_or_create(reason=Notification.Reason.TEST, state=Notification.State.WAITING)
    enqueue(DELIVER, INSTALLATION, [recipient.pk])


@transaction.atomic
def save_recipient(recipient: Recipient, changed: Sequence[str]) -> None:
    """What waited is tried again at once, unless it is no longer this recipient's to know."""
    if "address" in changed:
        recipient.failure, recipient.failures, recipient.sent_at = "", 0, None
    recipient.save()
    waiting = recipient.notifications.filter(state=Notification.State.WAITING).exclude(alert=None)
    if "incident" in changed or not recipient.is_on:
        incidents = set(waiting.values_list("alert__incident", flat=True))
        lost = [pk for pk in incidents if not recipients_of(pk).filter(pk=recipient.pk).exists()]
        waiting.filter(alert__incident__in=lost).update(state=Notification.State.NEEDLESS)
    enqueue(DELIVER, INSTALLATION, [recipient.pk])
