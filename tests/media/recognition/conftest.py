import pytest

from language import encoder
from media import siglip
from media.models import Features
from media.recognition.items import classify_items
from subjects.models import Subject
from tests.factories import make_item


@pytest.fixture
def classified(incident):
    """An item after classifying. With no picture it is a message."""

    def classified(caption="", picture=None, **fields):
        item = make_item(incident, caption=caption, kind="photo" if picture else "message", **fields)
        Features.objects.create(
            item=item,
            picture=siglip.embed_pictures([picture])[0] if picture else None,
            caption=encoder.embed([caption])[0] if caption else None,
        )
        classify_items([item])
        item.slugs = [Subject.objects.get(pk=pk).slug for pk in item.subject_ids]
        return item

    return classified
