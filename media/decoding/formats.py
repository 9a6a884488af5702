"""Telling photos from videos by their content, without decoding either."""

from pathlib import Path
from typing import IO

import pillow_heif
from PIL import Image, UnidentifiedImageError

from core import limits
from core.errors import Refused, TooLarge

pillow_heif.register_heif_opener(decode_threads=1, thumbnails=False)
Image.MAX_IMAGE_PIXELS = None  # `open_photo` applies our own limit, and names it

PHOTO_FORMATS = ["JPEG", "PNG", "HEIF", "WEBP", "AVIF", "TIFF"]
PHOTO_SUFFIXES = {".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".heic", ".heif", ".hif", ".webp", ".avif", ".tif", ".tiff"}
VIDEO_SUFFIXES = {".mp4", ".mov", ".m4v", ".3gp"}
SUFFIXES = PHOTO_SUFFIXES | VIDEO_SUFFIXES

FIRST_VIDEO_BOXES = {b"ftyp", b"moov", b"mdat", b"wide", b"free"}
STILL_BRANDS = {b"heic", b"heix", b"heim", b"heis", b"hevc", b"mif1", b"msf1", b"avif", b"avis"}


def is_video(stream: IO[bytes]) -> bool:
    """HEIC and AVIF share MP4's container, and differ in their brand."""
    stream.seek(0)
    head = stream.read(12)
    return head[4:8] in FIRST_VIDEO_BOXES and head[8:12] not in STILL_BRANDS


def open_photo(source: IO[bytes] | Path) -> Image.Image:
    """Reads only the header."""
    try:
        picture = Image.open(source, formats=PHOTO_FORMATS)
    except UnidentifiedImageError as error:
        known = "a JPEG, PNG, HEIC, WebP, AVIF or TIFF photo, or an MP4 or MOV video"
        raise Refused(f"the file is damaged, or is not {known}", field="file") from error
    except (OSError, ValueError, EOFError, RuntimeError) as error:
        raise Refused(f"the picture is damaged: {error}", field="file") from error
    if picture.width * picture.height > limits.PICTURE_PIXELS:
        raise TooLarge(f"the picture is past the limit of {limits.PICTURE_PIXELS // 10**6} megapixels", field="file")
    return picture
