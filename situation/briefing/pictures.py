"""Photos for a briefing that travels as one file. They come from renditions, so they carry no metadata."""

import io

from django.core.files.storage import default_storage
from PIL import Image

from core.errors import Unavailable
from core.files import storage_outages
from media.models import Item
from media.renditions import Rendition

SIDE = 720  # 300 dots an inch, at three across a page


def small_jpeg(item: Item) -> bytes:
    try:
        with storage_outages(), default_storage.open(Rendition.DISPLAY.key(item)) as file, Image.open(file) as picture:
            picture.draft("RGB", (SIDE // 2, SIDE // 2))
            picture.thumbnail((SIDE, SIDE))
            picture.save(stream := io.BytesIO(), "JPEG", quality=75)
    except FileNotFoundError:
        raise Unavailable(
            f"The picture of {item.ref} is missing from storage. Drop it, or run `madis verify`."
        ) from None
    return stream.getvalue()
