"""The classifier in use."""

import logging
from datetime import datetime
from functools import lru_cache

from pydantic import ValidationError

from core.errors import Refused
from media.estimators.classifier import Classifier
from media.models import ClassifierVersion

logger = logging.getLogger(__name__)


def active_classifier() -> tuple[int | None, Classifier]:
    """With its version's number. One small query, as a worker reads each version only once."""
    active = ClassifierVersion.objects.filter(is_active=True).values_list("pk", "created_at").first()
    return _loaded(*active) if active else (None, Classifier())


def read_classifier(version: ClassifierVersion) -> Classifier:
    try:
        return Classifier.model_validate(version.model)
    except ValidationError as error:
        raise Refused(f"{version} is in a format that this release of MADIS can't read. Retrain.") from error


@lru_cache(maxsize=1)
def _loaded(pk: int, created_at: datetime) -> tuple[int | None, Classifier]:
    try:
        return pk, read_classifier(ClassifierVersion.objects.get(pk=pk, created_at=created_at))
    except Refused as error:
        logger.warning("%s Until then, subjects come from their descriptions.", error)
        return None, Classifier()
