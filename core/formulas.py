"""Keeping users' text from running as a formula."""

import re

# Spreadsheets run a cell that starts like this as a formula. Text that already looks guarded is guarded again,
# so that `unguard` restores every text exactly.
FORMULA = re.compile(r"'*[=+\-@\t\r]")


def guard(text: str) -> str:
    return f"'{text}" if FORMULA.match(text) else text


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and FORMULA.match(text) else text
