"""The briefing as HTML: a part of the console's page, or a printable file that needs nothing else."""

import base64
from collections.abc import Callable
from importlib.resources import files

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from briefings.layout.blocks import Block, Gallery
from briefings.layout.outline import outline_of
from briefings.layout.pictures import LOST, small_jpeg
from briefings.selectors.briefing import Briefing
from media.models import Item

PictureURL = Callable[[Item], str | None]


def briefing_body(briefing: Briefing, picture_url: PictureURL, *, choosing: bool = False) -> SafeString:
    """An <article> for a page that loads the static file briefings/briefing.css.

    With `choosing`, each photo has a checkbox named `drop`, and each spare one named `keep`, for a form around it.
    """
    return render_to_string("briefings/briefing_body.html", _context(briefing, picture_url, choosing))


def briefing_page(briefing: Briefing) -> bytes:
    def data_url(item: Item) -> str | None:
        jpeg = small_jpeg(item)
        return f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}" if jpeg else None

    style = files("briefings").joinpath("static/briefings/briefing.css").read_text(encoding="utf-8")
    return render_to_string("briefings/briefing.html", _context(briefing, data_url, False) | {"style": style}).encode()


def _context(briefing: Briefing, picture_url: PictureURL, choosing: bool) -> dict[str, object]:
    def pictures(block: Block) -> list[object]:
        photos = block.photos if isinstance(block, Gallery) else []
        return [(photo, picture_url(photo.item)) for photo in photos if choosing or not photo.is_spare]

    outline = outline_of(briefing)
    sections = [(section.title, [(block, pictures(block)) for block in section.blocks]) for section in outline.sections]
    return {"outline": outline, "sections": sections, "choosing": choosing, "lost": LOST}
