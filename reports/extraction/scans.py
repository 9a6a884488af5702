"""Pictures of text: a photographed notice, a screenshot, the pages of a fax."""

from collections.abc import Sequence
from pathlib import Path
from typing import IO

from PIL import Image, ImageOps, ImageSequence
from PIL.TiffImagePlugin import TiffImageFile

from core.errors import Refused
from reports.extraction import ocr
from reports.extraction.document import Document
from reports.extraction.effort import check_scanned_pages
from reports.extraction.layout import lay_out
from reports.extraction.layout.shapes import Page

_PAGE_WIDTH = 600  # points; the layout's few absolute distances expect a page of about this size


def read_scans(files: Sequence[Path | IO[bytes]], quick: bool) -> Document:
    try:
        pictures = [Image.open(file) for file in files]
        count = sum(picture.n_frames if isinstance(picture, TiffImageFile) else 1 for picture in pictures)
        check_scanned_pages(count, quick)
        frames = (
            frame
            for picture in pictures
            for frame in (ImageSequence.Iterator(picture) if isinstance(picture, TiffImageFile) else [picture])
        )
        pages = [_page(frame, number) for number, frame in enumerate(frames, 1)]
    except (OSError, Image.DecompressionBombError) as error:
        raise Refused("the picture is damaged, too large or of a kind that can't be read") from error
    blocks, margins = lay_out(pages)
    return Document(blocks, pages=len(pages), margins=margins)


def _page(frame: Image.Image, number: int) -> Page:
    picture = ImageOps.exif_transpose(frame).convert("RGBA")
    picture.thumbnail((ocr.LONGEST_SIDE, ocr.LONGEST_SIDE))
    on_paper = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture)
    scale = picture.width / _PAGE_WIDTH
    lines = ocr.read_picture(on_paper, may_be_turned=True)
    return Page(number, picture.height / scale, [ocr.moved(line, scale) for line in lines])
