"""Limits on the work that one report may cause, checked before that work begins."""

from core import limits
from core.errors import TooLarge

QUICK_SCANNED_PAGES = 3


class SlowToRead(Exception):
    """The file is fine, but reading it would not be quick."""


def check_characters(count: int) -> None:
    if count > limits.REPORT_CHARACTERS:
        raise TooLarge(f"the report has more text than the limit of {limits.REPORT_CHARACTERS:,} characters")


def check_scanned_pages(count: int, quick: bool) -> None:
    """OCR takes seconds a page, so a `quick` caller is spared a long scan."""
    if count > limits.REPORT_SCANNED_PAGES:
        raise TooLarge(f"the file has {count:,} scanned pages, and the limit is {limits.REPORT_SCANNED_PAGES:,}")
    if quick and count > QUICK_SCANNED_PAGES:
        raise SlowToRead
