from collections import defaultdict

import numpy as np
import pytest

from media.models import Features
from media.recognition import looks
from media.services.classifiers import request_retraining
from subjects.models import Subject
from tests.factories import make_item, make_user


@pytest.fixture(autouse=True)
def few_folds(monkeypatch):
    """Folds within folds are most of a retraining's time."""
    monkeypatch.setattr("media.estimators.selection.FOLDS", 3)
    monkeypatch.setattr("media.estimators.level.TUNING_FOLDS", 2)


@pytest.fixture
def pictured(incident):
    """An item with stored features and no file, whose embedding lies near that of a description of `look`."""
    chance = np.random.default_rng(0)
    in_common = defaultdict(lambda: chance.normal(size=768))  # what like pictures share, and no words say

    def pictured(look, incident=incident, **fields):
        text = Subject.objects.get(slug=look).descriptions[0] if look else looks.ordinary_scenes()[0]
        picture = 0.4 * looks.vectors_of([text])[text] + (in_common[look] + 0.3 * chance.normal(size=768)) / 768**0.5
        item = make_item(incident, width=4, height=3, **fields)
        Features.objects.create(
            item=item,
            picture=picture / np.linalg.norm(picture),
            colours=chance.dirichlet(np.ones(12)).tolist(),
            locations=chance.integers(0, 2, 9).tolist(),
        )
        return item

    return pictured


@pytest.fixture
def labels(pictured):
    """People who disagree with the descriptions: what looks like a drought, they call a landslide."""
    taught = {"drought": "landslide", "wildfire": "wildfire", "flooding": "flooding"}
    return [pictured(look, subject=label) for look, label in taught.items() for _ in range(6)]


@pytest.fixture
def retrained(analyse):
    def retrained(**options):
        version = request_retraining(None, **options)
        analyse(failing=True)
        version.refresh_from_db()
        return version

    return retrained


@pytest.fixture
def browser(client, db):
    client.force_login(make_user(is_staff=True, is_superuser=True), "django.contrib.auth.backends.ModelBackend")
    return client
