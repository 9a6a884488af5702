"""Asking for a retraining, and choosing the classifier in use."""

from django.contrib.auth.models import User
from django.db import transaction

from core.errors import Conflict, Refused
from core.jobs import INSTALLATION, announce, in_bulk
from core.locks import lock
from incidents import history
from media.events import CLASSIFIER_CHANGED, RETRAINING_ASKED
from media.models import ClassifierVersion
from media.models.classifiers import TOP_WORDS

Status = ClassifierVersion.Status


@transaction.atomic
def request_retraining(
    user: User | None, *, recipe: str = "", words: int = TOP_WORDS, activate_when_ready: bool = True
) -> ClassifierVersion:
    """With no recipe, cross-validation chooses."""
    lock("classifiers")
    if running := unfinished_version():
        raise Conflict(f"{running} is still being trained. Wait for it to finish.")
    version = ClassifierVersion.objects.create(
        created_by=user, asked_recipe=recipe, words=words, activate_when_ready=activate_when_ready
    )
    announce(RETRAINING_ASKED, INSTALLATION, [version.pk])
    return version


def unfinished_version() -> ClassifierVersion | None:
    return ClassifierVersion.objects.filter(status__in=[Status.WAITING, Status.TRAINING]).first()


@transaction.atomic
def activate(version: ClassifierVersion, user: User | None) -> None:
    """Put a version in use. Items are then classified again from their stored features, and links follow."""
    lock("classifiers")
    current = ClassifierVersion.objects.filter(is_active=True).only("pk").first()
    if version != current:
        _switch(current, version)
        ClassifierVersion.objects.filter(pk=version.pk).update(replaced=current)
        history.record(None, user, "activated", version, current and current.pk, version.pk)


@transaction.atomic
def roll_back(user: User | None) -> ClassifierVersion | None:
    """Return to the version that the one in use replaced. None means descriptions alone."""
    lock("classifiers")
    current = ClassifierVersion.objects.filter(is_active=True).first()
    if current is None:
        raise Refused("No trained classifier is in use, so there is nothing to roll back.")
    earlier = current.replaced
    _switch(current, earlier)
    # Two versions that have replaced each other would otherwise be rolled back in a circle.
    ClassifierVersion.objects.filter(pk=current.pk).update(replaced=None)
    history.record(None, user, "rolled back", current, current.pk, earlier and earlier.pk)
    return earlier


def _switch(old: ClassifierVersion | None, new: ClassifierVersion | None) -> None:
    from media.recognition.active import read_classifier  # loads the mathematics

    if old:
        ClassifierVersion.objects.filter(pk=old.pk).update(is_active=False)
    if new:
        if new.status != Status.READY:
            raise Refused(f"{new} has not been trained, so it can't be put in use.")
        read_classifier(new)
        ClassifierVersion.objects.filter(pk=new.pk).update(is_active=True)
    with in_bulk():
        announce(CLASSIFIER_CHANGED, INSTALLATION)
