"""OCR takes seconds a page, so the caller can ask to be spared a long scan."""

from core import limits
from core.errors import TooLarge

QUICK_SCANNED_PAGES = 3


class SlowToRead(Exception):
    """The file is fine, but reading it would not be quick."""


def check_scanned_pages(count: int, quick: bool) -> None:
    if count > limits.REPORT_SCANNED_PAGES:
        raise TooLarge(f"the file has {count:,} scanned pages, and the limit is {limits.REPORT_SCANNED_PAGES:,}")
    if quick and count > QUICK_SCANNED_PAGES:
        raise SlowToRead
